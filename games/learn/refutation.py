"""Telling, a move at a time, why a wrong move fails."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from engine.puzzles.threats import ready_holes
from engine.rules import Game, Move, Side
from games import wording
from games.learn.exercise import Moment, Verdict
from games.presenters.board import hole_names
from games.presenters.status import Status, describe_move


def refute(game: Game, line: Sequence[Move], title: str, doom: str, upshot: str = "") -> Verdict:
    """`game` ends with the wrong move, and `line` runs from the reply to the opponent's last.

    `doom` is said while the board shows no threat, and `upshot` at the end if it shows no loss.
    """
    opponent, moments, threats = game.position.turn, [], 0
    for number, move in enumerate(line, 1):
        mover, game = game.position.turn, game.push(move)
        told, is_last = describe_move(move, mover), number == len(line)
        threats = 0 if is_last else ready_holes(game.position, opponent)
        if mover is not opponent:
            status = Status(_("If you play on"), told, "warning")
        elif move.victim is not None:
            status = Status(_("That loses a piece"), f"{told} {_ending(game)}".strip(), "warning")
        else:
            comment = _threat(opponent, threats) or (upshot if is_last else _squeeze(game) or doom)
            status = Status(title, f"{told} {_ending(game) or comment}".strip(), "warning")
        moments.append(Moment(move, status, threats))
    first, *sequel = moments
    return Verdict(first.status, first.move, first.threats, tuple(sequel))


def _threat(side: Side, holes: int) -> str:
    if not holes:
        return ""
    text = _("{side} is ready to close a row: {holes}.")
    return text.format(side=wording.SIDES[side], holes=hole_names(holes, ", "))


def _squeeze(game: Game) -> str:
    """With no threat to see, the trouble may be that the solver has to move."""
    for move in game.legal_moves:
        if all(reply.victim is None for reply in game.push(move).legal_moves):
            return ""
    return _("Now any move of yours loses a piece.")


def _ending(game: Game) -> str:
    if not game.outcome:
        return ""
    return str(wording.ENDINGS[game.outcome.reason]).format(side=wording.SIDES[game.position.turn])
