"""Explains, a move at a time, why a wrong move fails."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from engine.puzzles.threats import ready_holes
from engine.rules import Game, Move, Side
from games import wording
from games.learn.exercise import RefutationStep, Verdict
from games.presenters.board import hole_names
from games.presenters.status import Status, describe_move


def refute(
    game: Game, line: Sequence[Move], title: str, no_threat_text: str, end_text: str = ""
) -> Verdict:
    """Refute the wrong move that ends `game` with `line`, which the opponent begins and ends.

    `no_threat_text` is shown while the board has no threat to see, and `end_text` after the last
    move if no piece was lost.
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
            comment = _threat(opponent, threats) or (
                end_text if is_last else _zugzwang(game) or no_threat_text
            )
            status = Status(title, f"{told} {_ending(game) or comment}".strip(), "warning")
        moments.append(RefutationStep(move, status, threats))
    first, *sequel = moments
    return Verdict(first.status, first.move, first.threats, tuple(sequel))


def _threat(side: Side, holes: int) -> str:
    if not holes:
        return ""
    text = _("{side} is ready to close a row: {holes}.")
    return text.format(side=wording.SIDES[side], holes=hole_names(holes, ", "))


def _zugzwang(game: Game) -> str:
    """Say so if every move loses a piece, since the board then shows no threat."""
    for move in game.legal_moves:
        if all(reply.victim is None for reply in game.push(move).legal_moves):
            return ""
    return _("Now any move of yours loses a piece.")


def _ending(game: Game) -> str:
    if not game.outcome:
        return ""
    return str(wording.ENDINGS[game.outcome.reason]).format(side=wording.SIDES[game.position.turn])
