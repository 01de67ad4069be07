"""Fills a site's database with the largest of everything, and prints where each is.

A process of its own, like `tests.load.seed`.
"""

import json
import random
import sys
from datetime import timedelta

from tests.load.seed import new_game, new_player  # isort: skip - It sets Django up.

from django.db import connection, transaction
from django.utils import timezone

from games.clubs.models import MAX_MEETINGS, MAX_MEMBERS, Club
from games.models import Game, Move
from games.study.models import Review
from games.tournaments.models import MAX_PLAYERS, MAX_ROUNDS, Entrant, Pairing, Tournament
from games.tournaments.systems.round_robin import berger_round
from tests.games.offline.long_games import longest
from tests.games.progress.reviewed import store_review
from tests.load.scripts import long_game

OWN_GAMES = 3000
USUAL_GAME = long_game(0, 60)


def copies(original, prefix, count):
    """Copies of a game with its moves and review, named PREFIX0, PREFIX1 and so on."""
    numbers = (
        "WITH RECURSIVE copies(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM copies WHERE n + 1 < %s)"
    )
    with connection.cursor() as cursor:
        for model, key in ((Game, "id"), (Move, "game_id"), (Review, "game_id")):
            table = model._meta.db_table
            columns = (field.column for field in model._meta.fields)
            rest = ", ".join(f'"{column}"' for column in columns if column not in (key, "id"))
            cursor.execute(
                f"{numbers} INSERT INTO {table} ({key}, {rest}) "
                f"SELECT '{prefix}' || n, {rest} FROM copies CROSS JOIN {table} WHERE {key} = %s",
                [count, original],
            )


def tournament(system, rounds, moves, **fields):
    """200 players, with two games for each pairing, between two rounds."""
    rng, (host, session) = random.Random(1), new_player()
    made = Tournament.objects.create(
        name=system, host=host, system=system, games=2, rules="niger", round=rounds, **fields
    )
    entrants = Entrant.objects.bulk_create(
        Entrant(tournament=made, player=new_player()[0], name=f"Player {number}")
        for number in range(MAX_PLAYERS)
    )
    original, prefix = new_game("friend", moves, over=True)["game"], system[:5]
    Game.objects.filter(pk=original).update(
        tournament=made.pk, updated_at=made.updated_at, white_name=""
    )
    copies(original, prefix, rounds * MAX_PLAYERS)
    seatings = (
        (number, board, leg, seats if leg == 1 else seats[::-1])
        for number in range(1, rounds + 1)
        for board, seats in enumerate(berger_round(MAX_PLAYERS, number), start=1)
        for leg in (1, 2)
    )
    Pairing.objects.bulk_create(
        Pairing(
            **{"tournament_id": made.pk, "round": number, "board": board, "leg": leg},
            **{"black_id": entrants[black - 1].pk, "white_id": entrants[white - 1].pk},
            **{"game_id": f"{prefix}{n}", "stage": "settled"},
            played=rng.choice(["black", "white", "draw"]),
        )
        for n, (number, board, leg, (black, white)) in enumerate(seatings)
    )
    return {"id": made.pk, "session": session, "entrant": entrants[0].pk, "prefix": prefix}


def club():
    """200 members, who have all come to each of 200 meetings and played its first round."""
    rng, (teacher, session) = random.Random(1), new_player()
    made = Club.objects.create(name="Club")
    made.teachers.create(player=teacher)
    members = made.add_members([f"Member {number}" for number in range(MAX_MEMBERS)])
    for _ in range(MAX_MEETINGS):
        meeting = made.meetings.create(
            term=1, system="swiss", rules="niger", round=1, status="finished"
        )
        entrants = Entrant.objects.bulk_create(
            Entrant(tournament=meeting, member=each, name=each.name, points=n % 2, played=1)
            for n, each in enumerate(rng.sample(members, MAX_MEMBERS))
        )
        Pairing.objects.bulk_create(
            Pairing(
                **{"tournament": meeting, "round": 1, "board": board, "leg": 1, "stage": "settled"},
                **{
                    "black": entrants[2 * board],
                    "white": entrants[2 * board + 1],
                    "played": "white",
                },
            )
            for board in range(MAX_MEMBERS // 2)
        )
    return {"id": made.pk, "session": session, "member": members[0].pk}


def regular():
    """A player with 3,000 reviewed games, half of them against a friend."""
    shared = new_game("friend", USUAL_GAME, over=True)
    store_review(shared["game"], {31: 0.4})
    copies(shared["game"], "own", OWN_GAMES)
    halved = [f"own{number}" for number in range(0, OWN_GAMES, 2)]
    Game.objects.filter(pk__in=halved).update(
        kind="computer", level="novice", white=None, white_name=""
    )
    return shared["sessions"][0]


def longest_game():
    made = new_game("friend", longest()[:-1], over=True)
    store_review(made["game"], dict.fromkeys(range(41, len(longest()) - 10, 10), 0.4))
    version = Game.objects.get(pk=made["game"]).version
    return {"id": made["game"], "session": made["sessions"][0], "version": version}


if __name__ == "__main__":
    long_ago = timezone.now() - timedelta(days=400)
    with transaction.atomic():
        swiss = tournament("swiss", MAX_ROUNDS, USUAL_GAME, status="finished", updated_at=long_ago)
        round_robin = tournament(
            "round-robin", MAX_PLAYERS - 2, USUAL_GAME[:2], status="playing", code="BCDFGH"
        )
        found = {"swiss": swiss, "round_robin": round_robin, "club": club()}
        json.dump({**found, "regular": regular(), "long": longest_game()}, sys.stdout)
