"""A mistake in plain words."""

from django.utils.translation import gettext_lazy as _

from engine.review import Cause, Grade, Opinion, explain
from engine.rules import Game, Move
from engine.rules.geometry import NAMES
from games import wording
from games.presenters.board import hole_names

MARKS = {Grade.INACCURACY: "?!", Grade.MISTAKE: "?", Grade.BLUNDER: "??"}
VERDICTS = {
    Grade.INACCURACY: _("{move} is an inaccuracy"),
    Grade.MISTAKE: _("{move} is a mistake"),
    Grade.BLUNDER: _("{move} is a blunder"),
}
CAUSES = {
    Cause.ENDS_IN_DRAW: _("This ends the game in a draw."),
    Cause.WRONG_VICTIM: _("The right row, but {victim} is the wrong piece to take."),
    Cause.ALLOWS_ROW: _("This lets {other} close {row} next turn."),
    Cause.ALLOWS_WIN: _("After this, {other} can force a win."),
    Cause.MISSES_WIN: _("{side} could have forced a win here."),
    Cause.MISSES_ROW: _("{side} could have closed {row} at once."),
    Cause.LEADS_TO_ROW: _("In the line that follows, {other} gets to close {row}."),
    Cause.FORGOES_ROW: _("In the better line, {side} gets to close {row}."),
}
# These would hand over the answer to someone who is still looking for it.
_SPOILERS = (Cause.MISSES_ROW, Cause.FORGOES_ROW)


def describe_cause(
    game: Game, move: Move, after: Opinion, better: Opinion, *, spoil: bool = True
) -> str:
    """Empty when nothing plain shows why `move` is worse."""
    explanation = explain(game, move, after, better)
    if explanation is None or (explanation.cause in _SPOILERS and not spoil):
        return ""
    side = game.position.turn
    return str(CAUSES[explanation.cause]).format(
        side=wording.SIDES[side],
        other=wording.SIDES[side.other],
        row=hole_names(explanation.row, "-"),
        victim="" if move.victim is None else NAMES[move.victim],
    )
