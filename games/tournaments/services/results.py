"""Copying a game's result to its pairing, and the results that a host enters."""

from contextlib import suppress

from django.utils.translation import gettext as _

from engine.rules import Reason
from games.exceptions import Conflict, Invalid, NoSuchGame
from games.models import NO_RESULT, Game
from games.services import board
from games.services.change import changing
from games.tournaments.models import Pairing, Stage

RESULTS = {"black": "black", "white": "white", "draw": "draw", "none": NO_RESULT}
_RESULT_WITHOUT = {"black": "white", "white": "black", "both": NO_RESULT}


def on_game_ended(game: Game, **signal: object) -> None:
    if game.tournament:
        Pairing.objects.filter(game=game).update(
            stage=Stage.ENDED, played=game.result, is_forfeit=game.is_forfeit
        )


def decide(game_id: str, result: str, reason: Reason = Reason.ABANDONED) -> bool:
    """End a game with that result. Return False if it was over already."""
    with suppress(NoSuchGame), changing(game_id) as change:
        if not change.game.result:
            board.finish(change, result, reason)
            return True
    return False


def set_result(pairing: Pairing, result: str, seen: str | None = None) -> None:
    """End a live game, or correct a finished one, whose own record stays as it is.

    `seen` is the result that the host's page showed, which was empty for a live game.
    """
    if pairing.white_id is None:
        raise Invalid(_("A bye has no result to change."))
    if pairing.stage == Stage.WAITING:
        raise Conflict(_("That game has not begun."))
    if pairing.game_id and decide(pairing.game_id, result):
        if result == NO_RESULT:  # Unlike a game that was stopped, it is not played again.
            Pairing.objects.filter(pk=pairing.pk).update(is_forfeit=True)
        return
    pairing.refresh_from_db()  # The game may have ended while we waited for its lock.
    if seen not in (None, pairing.result) and result != pairing.result:
        raise Conflict(_("The result has changed since that page was opened. Look at it again."))
    is_stopped = pairing.played == NO_RESULT and not pairing.is_forfeit
    if is_stopped and _was_paired_again(pairing):
        raise Conflict(_("That game was stopped and paired again. Correct the later one."))
    pairing.corrected = "" if result == pairing.played and not is_stopped else result
    pairing.save(update_fields=["corrected"])
    if pairing.game_id:
        with suppress(NoSuchGame), changing(pairing.game_id) as change:
            change.game.corrected_result = pairing.corrected


def set_no_show(pairing: Pairing, absent: str) -> None:
    """Record who did not come to a real board, as the first move's deadline does online."""
    if (result := _RESULT_WITHOUT.get(absent)) is None:
        raise Invalid(_("A result is black, white, draw or none."))
    if not (pairing.on_real_board and pairing.game and not pairing.game.both_have_moved):
        raise Conflict(_("That game is not on a real board."))
    if not decide(pairing.game.pk, result, Reason.TIME) and pairing.result != result:
        raise Conflict(_("The result has changed since that page was opened. Look at it again."))


def _was_paired_again(pairing: Pairing) -> bool:
    both = (pairing.black_id, pairing.white_id)
    later = pairing.tournament.pairings.filter(round__gt=pairing.round)
    return later.filter(black__in=both, white__in=both).exists()
