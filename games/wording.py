"""The engine's codes in a player's words."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from engine.rules import Flaw, Reason, Side, Violation

SIDES = {Side.BLACK: _("Black"), Side.WHITE: _("White")}
PIECES = {"b": _("black piece"), "w": _("white piece"), "": pgettext_lazy("hole", "empty")}
BARRED = pgettext_lazy("hole", "barred")

LEVELS = {
    "novice": _("Novice"),
    "apprentice": _("Apprentice"),
    "player": pgettext_lazy("level", "Player"),
    "expert": _("Expert"),
    "master": _("Master"),
    "champion": _("Champion"),
}

# engine/levels.py has the figures behind these.
STYLES = {
    "novice": _("Overlooks most rows, yours and its own."),
    "apprentice": _("Spots more rows than it misses."),
    "player": _("Seldom misses a row, but makes no plans."),
    "expert": _("Knows good shapes, and looks three moves ahead."),
    "master": _("Reads five moves ahead, and dislikes a draw."),
    "champion": _("Reads far ahead, and forgives nothing."),
}

NOT_YOUR_TURN = _("It is not your turn.")
NOT_STARTED = _("The game starts when both players are here.")

VIOLATIONS = {
    Violation.GAME_OVER: _("This game is over."),
    Violation.PASS_NOT_FORCED: _("You may not pass while you have a move."),
    Violation.STILL_DROPPING: _("Pieces step only after the last drop."),
    Violation.DROPS_OVER: _("The drops are over. Step a piece."),
    Violation.EMPTY_HAND: _("You have no piece in hand."),
    Violation.OCCUPIED: _("That hole is taken."),
    Violation.NOT_YOUR_PIECE: _("That is not your piece."),
    Violation.NOT_ADJACENT: _("A piece steps one hole: up, down, left or right."),
    Violation.NO_RETURN: _("That piece may not step straight back."),
    Violation.DROP_ROW: _("That would make three in a row, which a drop may not do."),
    Violation.LONG_ROW: _("That would make four in a row."),
    Violation.VICTIM_MISSING: _("That makes a row, so it must take a piece."),
    Violation.NO_CAPTURE: _("That move earns no capture."),
    Violation.VICTIM_NOT_ENEMY: _("Take one of your opponent’s pieces."),
    Violation.VICTIM_SAFE: _("That piece stands in a row, so it is safe."),
    Violation.VICTIM_OUT_OF_ZONE: _("These rules take pieces from another part of the board."),
}

FLAWS = {
    Flaw.TOO_MANY_PIECES: _("A side has more than 12 pieces."),
    Flaw.MOVER_HAS_LOST: _("The side that just moved has fewer than three pieces."),
    Flaw.NOBODY_CAN_DROP: _("There are pieces in hand, but neither side can drop."),
    Flaw.FORBIDDEN_LINE: _("The position has a line that these rules forbid: {holes}."),
    Flaw.STRAY_BAN: _("A banned step needs the no-return rule, and a piece of that side."),
    Flaw.STEPS_BEFORE_DROPS: _("There can be no quiet steps or bans while pieces are in hand."),
}
MALFORMED_POSITION = _(
    "That is not a position. Write five ranks, the side to move, both hands and the quiet count, "
    "like this: ....../....../....../....../...... b 12 12 0"
)

# {side} is the side that lost or, in a draw by blocking, the one that cannot step.
ENDINGS = {
    Reason.TWO_PIECES: _("{side} has fewer than three pieces left."),
    Reason.BLOCKED: _("{side} is blocked and cannot step."),
    Reason.REPETITION: _("The same position came up three times."),
    Reason.NO_CAPTURES: _("Sixty steps went by without a capture."),
    Reason.RESIGNATION: _("{side} resigned."),
    Reason.AGREEMENT: _("Both players agreed."),
    Reason.TIME: _("{side} ran out of time."),
    Reason.ABANDONED: _("{side} left the game."),
}
