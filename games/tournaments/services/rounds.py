"""Making a tournament, starting its rounds, and finishing it."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from engine.rules import Reason
from games.exceptions import Conflict
from games.models import NO_RESULT, Game
from games.services import board, players
from games.services.change import changing_all
from games.tournaments.exceptions import Finished
from games.tournaments.models import (
    BYE,
    MAX_ROUNDS,
    Entrant,
    Pairing,
    Stage,
    Standing,
    Status,
    Tournament,
)
from games.tournaments.services.change import begin_games, close, free_code
from games.tournaments.state import TournamentState, state_of

_COPIED_TO_A_SEQUEL = (
    *("name", "host_id", "system", "games", "rules"),
    *("initial_ms", "increment_ms", "pause_seconds"),
)


@transaction.atomic
def create(host_id: int, **terms: Any) -> Tournament:
    if not players.lock(host_id):
        raise Conflict(players.JUST_CHANGED)
    return Tournament.objects.create(host_id=host_id, code=free_code(), **terms)


def start_round(tournament: Tournament, number: int | None = None) -> None:
    """With the `number` that the host saw, a press on an old page starts no later round."""
    if tournament.is_finished:
        raise Finished
    if number not in (None, tournament.round + 1):
        raise Conflict(_("That round has already begun."))
    if tournament.latest_pairings.exclude(stage=Stage.SETTLED).exists():
        raise Conflict(_("Games are still going on. Wait for them, or decide them."))
    state = state_of(tournament)  # With its draw worked out before the lock was taken.
    if tournament.round and tournament.round >= state.last_round:  # Its last game has just ended.
        raise Finished
    if len(state.ready) < 2:
        raise Conflict(_("A round needs at least two players."))
    draw = state.next_draw
    resting = tournament.entrants.filter(standing=Standing.RESTING)
    if draw is None:
        # Those who meant to rest may be the only opponents left.
        if resting.update(standing=Standing.IN):
            tournament.renew()
            return start_round(tournament)
        tournament.ran_out = True
        return close(tournament)
    resting.update(standing=Standing.IN)
    if tournament.is_swiss:
        tournament.last_round = state.last_round
    tournament.status, tournament.next_round_at = Status.PLAYING, None
    tournament.round += 1
    boards = [*draw.boards, *((entrant_id, None) for entrant_id in draw.byes)]
    pairings = [
        _pairing(tournament, place, leg, *seats)
        for place, seats in enumerate(boards, start=1)
        for leg in range(1, tournament.games + 1)
    ]
    begin_games(tournament, [p for p in pairings if p.leg == 1 and p.white_id], state.entrants)
    Pairing.objects.bulk_create(pairings)
    return None


def _pairing(
    tournament: Tournament, place: int, leg: int, black: int, white: int | None
) -> Pairing:
    pairing = Pairing(tournament=tournament, round=tournament.round, board=place, leg=leg)
    if white is None:
        pairing.black_id, pairing.played, pairing.stage = black, BYE, Stage.SETTLED
    else:
        pairing.black_id, pairing.white_id = (black, white) if leg == 1 else (white, black)
        pairing.stage = Stage.WAITING
    return pairing


def add_round(tournament: Tournament, number: int | None = None) -> None:
    """Also after the end. With the `number` that the host saw, two presses add one.

    A round robin that ended for want of players calls back those who had left.
    """
    state = state_of(tournament)
    if number not in (None, state.last_round + 1):
        raise Conflict(_("The number of rounds has just changed, so nothing was added."))
    if not can_add_round(state):
        raise Conflict(_("No further round can be paired."))
    tournament.last_round = state.last_round + 1
    if not tournament.is_swiss and state.last_round >= state.rounds_for_all_to_meet:
        owed = [each.pk for each in state.away_and_owed_games]
        tournament.entrants.filter(pk__in=owed).update(standing=Standing.IN)
    if tournament.is_finished:
        tournament.status = Status.PLAYING if tournament.round else Status.OPEN
        tournament.code, tournament.ran_out = free_code(), False


def can_add_round(state: TournamentState) -> bool:
    tournament = state.tournament
    if tournament.sequel_id or state.last_round >= MAX_ROUNDS:
        return False
    if tournament.is_swiss or state.last_round < state.rounds_for_all_to_meet:
        return True
    return tournament.is_finished and bool(state.away_and_owed_games)


def set_pause(tournament: Tournament, seconds: int) -> None:
    if tournament.is_finished:
        raise Finished
    tournament.pause_seconds, tournament.next_round_at = seconds, None


def finish(tournament: Tournament) -> None:
    """Games that are going on count for nobody, nor does a bye in a round with no result."""
    if tournament.is_finished:
        raise Finished
    latest = tournament.latest_pairings
    latest.filter(stage=Stage.WAITING).update(stage=Stage.SETTLED, played=NO_RESULT)
    with changing_all(Game.objects.live_in_tournaments().filter(tournament=tournament.pk)) as live:
        for change in live:
            board.finish(change, NO_RESULT, Reason.ABANDONED)
    if not latest.exclude(played__in=("", NO_RESULT, BYE), corrected="").exists():
        latest.filter(played=BYE).update(played=NO_RESULT)
    close(tournament)


def play_again(tournament: Tournament) -> None:
    if not tournament.is_finished:
        raise Conflict(_("Finish this tournament first."))
    if tournament.sequel_id:
        return
    terms = {name: getattr(tournament, name) for name in _COPIED_TO_A_SEQUEL}
    sequel = tournament.sequel = Tournament.objects.create(code=free_code(), **terms)
    kept = tournament.entrants.exclude(player=None).exclude(standing=Standing.REMOVED)
    Entrant.objects.bulk_create(
        Entrant(
            tournament=sequel,
            player_id=each.player_id,
            name=each.name,
            standing=Standing.IN if each.is_staying else each.standing,
        )
        for each in kept
    )
