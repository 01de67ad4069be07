"""A game's result reaching its pairing, and the host's say over it."""

from contextlib import suppress

from django.utils.translation import gettext as _

from engine.rules import Reason
from games.exceptions import Conflict, Invalid, NoSuchGame
from games.models import Game
from games.services import board
from games.services.change import changing
from games.tournaments.models import Pairing, Stage

RESULTS = ("black", "white", "draw")


def on_game_ended(game: Game, **signal: object) -> None:
    if game.tournament:
        Pairing.objects.filter(game=game).update(
            stage=Stage.ENDED, played=game.result, is_forfeit=game.is_forfeit
        )


def decide(game_id: str, result: str) -> bool:
    """False if the game was over already."""
    with suppress(NoSuchGame), changing(game_id) as change:
        if not change.game.result:
            board.finish(change, result, Reason.ABANDONED)
            return True
    return False


def set_result(pairing: Pairing, result: str, seen: str | None = None) -> None:
    """Ends a live game, or corrects a finished one, whose own record stays as it is.

    `seen` is the result that the host's page showed, which was empty for a live game.
    """
    if pairing.white_id is None:
        raise Invalid(_("A bye has no result to change."))
    if pairing.stage == Stage.WAITING:
        raise Conflict(_("That game has not begun."))
    if pairing.game_id and decide(pairing.game_id, result):
        return
    pairing.refresh_from_db()  # The game may have ended while we waited for its lock.
    if seen not in (None, pairing.result) and result != pairing.result:
        raise Conflict(_("The result has changed since that page was opened. Look at it again."))
    pairing.corrected = "" if result == pairing.played else result
    pairing.save(update_fields=["corrected"])
