"""What the lessons ask of a move. Each gets the game just after it, and names the fault if any."""

from django.utils.translation import gettext as _

from engine.rules import Game, Move, Side
from engine.rules.geometry import HOLE_NAMED, NAMES, NEIGHBOURS, WIDTH, longest_line, rows_through
from games.learn.exercise import Verdict
from games.learn.lesson import Check
from games.presenters.status import Status, describe_move


def anything(game: Game) -> None:
    return None


def makes_a_pair(game: Game) -> str | None:
    if _line_made(game) == 2:
        return None
    return _("Those two are not side by side. Diagonals do not count.")


def lands_beside(name: str) -> Check:
    def check(game: Game) -> str | None:
        if game.moves[-1].target in NEIGHBOURS[HOLE_NAMED[name]]:
            return None
        return _("From there, one step does not reach {hole}. Drop beside it.").format(hole=name)

    return check


def comes_within(steps: int, name: str) -> Check:
    def check(game: Game) -> str | None:
        here, there = divmod(_target(game), WIDTH), divmod(HOLE_NAMED[name], WIDTH)
        if abs(here[0] - there[0]) + abs(here[1] - there[1]) <= steps:
            return None
        return _("That does not get to {hole}. Step the nearest piece towards it.").format(
            hole=name
        )

    return check


def captures(game: Game) -> str | None:
    if game.moves[-1].victim is not None:
        return None
    if _line_made(game) == 2:
        return _("That makes a line of only two. A row needs three, side by side.")
    return _("That makes no row. Find two in line, and bring a third.")


def opens_safely(game: Game) -> str | Verdict | None:
    origin = game.moves[-1].origin
    assert origin is not None
    if not rows_through(game.positions[-2].pieces[Side.BLACK], origin):
        return _("That piece is not in your row. Step one of the three out of it.")
    if reply := next((move for move in game.legal_moves if move.target == origin), None):
        detail = _("White steps into {hole}. Open the row somewhere else.")
        spoiled = Status(_("White fills the gap"), detail.format(hole=NAMES[origin]), "warning")
        return Verdict(spoiled, reply)
    return None


def blocks(game: Game) -> Verdict | None:
    if game.outcome:
        return None
    return escape(game.legal_moves[0], Side.WHITE)


def escape(step: Move, side: Side) -> Verdict:
    """The answer to a move that should have blocked `side`."""
    return Verdict(Status(_("Not blocked yet"), describe_move(step, side), "warning"), step)


def _target(game: Game) -> int:
    target = game.moves[-1].target
    assert target is not None
    return target


def _line_made(game: Game) -> int:
    return longest_line(game.position.pieces[Side.BLACK], _target(game))
