"""Fills a site's database directly, since thousands of players would take minutes by HTTP.

A process of its own, because Django's settings name one database. Reads a plan on standard input,
and prints each game's id and session keys.
"""

import json
import sys

from django.core.management import call_command

from config import startup

startup.set_up_django()
call_command("migrate", verbosity=0)

from django.contrib.sessions.backends.db import SessionStore  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.http import HttpRequest  # noqa: E402

from engine import rules as dara  # noqa: E402
from games.models import Game, Move  # noqa: E402
from games.models.clock import TimeControl  # noqa: E402
from games.players import visitors  # noqa: E402
from games.services import board, create  # noqa: E402
from games.services.change import changing  # noqa: E402


def new_player():
    request = HttpRequest()
    request.session = SessionStore()
    player = visitors.get_or_create_player(request)
    request.session.save()
    return player, request.session.session_key


def new_game(opponent, moves=(), timed=False, over=False):
    black, black_key = new_player()
    clock = TimeControl(30 * 60_000, 10_000) if timed else None
    game = create.start_game(black, create.Setup(opponent, "black", time_control=clock))
    keys = [black_key]
    if opponent == "friend":
        white, white_key = new_player()
        create.join(game.id, white, "Hadiza")
        keys.append(white_key)
    with changing(game.id) as change:
        for move in moves:
            board.play(change, dara.Move.parse(move))
        if over:
            board.finish(change, "black", dara.Reason.RESIGNATION)
    return {"game": game.id, "sessions": keys}


def archive(count, moves):
    """That many copies of one finished game, moves and all."""
    original = new_game("friend", moves)["game"]
    Game.objects.filter(pk=original).update(result="black", reason="resignation")
    numbers = (
        "WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < %s)"
    )
    with connection.cursor() as cursor:
        for model, key in ((Game, "id"), (Move, "game_id")):
            table = model._meta.db_table
            rest = ", ".join(
                f'"{field.column}"'
                for field in model._meta.fields
                if field.column not in (key, "id")
            )
            cursor.execute(
                f"{numbers} INSERT INTO {table} ({key}, {rest}) "
                f"SELECT 'copy' || n, {rest} FROM copies CROSS JOIN {table} WHERE {key} = %s",
                [count, original],
            )


if __name__ == "__main__":
    plan = json.load(sys.stdin)
    with transaction.atomic():
        if plan.get("archive"):
            archive(**plan["archive"])
        json.dump([new_game(**game) for game in plan["games"]], sys.stdout)
