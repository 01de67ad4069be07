"""What the lessons on strategy ask. A wrong drop is answered with the reply that punishes it."""

from django.utils.translation import gettext as _

from engine.puzzles.threats import ready_holes
from engine.rules import NIGER, Game, Move, Position, Side, legal_moves
from engine.rules.geometry import rows_through
from games.learn.exercise import Verdict
from games.learn.refutation import refute


def readies_two_rows(game: Game) -> Verdict | None:
    """White has the last drop."""
    for reply in game.legal_moves:
        if not _captures(game.push(reply)):
            return refute(game, [reply], _("White fills the gap"), "", _("You have no row ready."))
    return None


def blocks_in_time(game: Game) -> Verdict | None:
    """Each side has one drop left."""
    for reply in game.legal_moves:
        after = game.push(reply)
        if all(_captures(after.push(drop)) for drop in after.legal_moves):
            block = min(after.legal_moves, key=lambda drop: _count_ready(after.push(drop)))
            line = [reply, block, _captures(after.push(block))[0]]
            return refute(game, line, _("One drop cannot fill both"), "")
    return None


def leaves_no_row(game: Game) -> Verdict | None:
    captures = _captures(game)
    return refute(game, captures[:1], "", "") if captures else None


def builds_a_swing(game: Game) -> str | None:
    pieces = game.position.pieces
    for origin, _target, victim in legal_moves(Position(pieces, Side.BLACK, (0, 0)), NIGER):
        if origin is not None and victim is not None and rows_through(pieces[Side.BLACK], origin):
            return None
    return _("No piece can step from row to row yet. Keep your row, and fill d3.")


def keeps_a_step(game: Game) -> Verdict | None:
    for reply in game.legal_moves:
        if game.push(reply).outcome:
            return refute(game, [reply], _("No room left"), "")
    return None


def _captures(game: Game) -> list[Move]:
    return [move for move in game.legal_moves if move.victim is not None]


def _count_ready(game: Game) -> int:
    return ready_holes(game.position, Side.BLACK).bit_count()
