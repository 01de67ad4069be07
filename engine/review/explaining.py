"""Why a move was a mistake. Each cause is checked against the rules or proven by the search."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from engine.review.opinion import Opinion
from engine.rules import Game, Move, Side
from engine.rules.geometry import lines_through

# The far end of a line is the least searched, so it explains nothing.
TRUSTED_PLIES = 8


class Cause(StrEnum):
    ENDS_IN_DRAW = "ends-in-draw"
    WRONG_VICTIM = "wrong-victim"
    ALLOWS_ROW = "allows-row"
    ALLOWS_WIN = "allows-win"
    MISSES_WIN = "misses-win"
    MISSES_ROW = "misses-row"
    LEADS_TO_ROW = "leads-to-row"
    FORGOES_ROW = "forgoes-row"


@dataclass(frozen=True)
class Explanation:
    cause: Cause
    row: int = 0  # The holes of the row that it speaks of.


def explain(game: Game, move: Move, after: Opinion, better: Opinion) -> Explanation | None:
    """Why `move` is worse in `game` than `better`'s first move; None if nothing plain shows it."""
    side, rival = game.position.turn, better.line[0]
    played = game.push(move)
    if played.outcome:
        return None if played.outcome.winner is not None else Explanation(Cause.ENDS_IN_DRAW)
    if (move.origin, move.target) == (rival.origin, rival.target):
        return Explanation(Cause.WRONG_VICTIM)
    if after.line and (row := _row_closed(played, after.line[0])):
        avoided = game.push(rival)
        if all(_row_closed(avoided, reply) != row for reply in avoided.legal_moves):
            return Explanation(Cause.ALLOWS_ROW, row)
    if after.is_won_by(side.other) and not better.is_won_by(side.other):
        return Explanation(Cause.ALLOWS_WIN)
    if better.is_won_by(side) and not after.is_won_by(side):
        return Explanation(Cause.MISSES_WIN)
    if move.victim is None and (row := _row_closed(game, rival)):
        return Explanation(Cause.MISSES_ROW, row)
    return _compare_lines(game, (move, *after.line), better.line)


def _compare_lines(
    game: Game, played: Sequence[Move], better: Sequence[Move]
) -> Explanation | None:
    side = game.position.turn
    # An even length gives both sides the same number of turns.
    length = min(len(played), len(better), TRUSTED_PLIES) // 2 * 2
    in_played, in_better = (_rows_along(game, line[:length]) for line in (played, better))
    if len(in_played[side.other]) > len(in_better[side.other]):
        cause, rows, others = Cause.LEADS_TO_ROW, in_played[side.other], in_better[side.other]
    else:
        cause, rows, others = Cause.FORGOES_ROW, in_better[side], in_played[side]
    lead = [len(line[side]) - len(line[side.other]) for line in (in_played, in_better)]
    if lead[0] >= lead[1]:
        return None
    return Explanation(cause, next((row for row in rows if row not in others), rows[0]))


def _rows_along(game: Game, line: Sequence[Move]) -> dict[Side, list[int]]:
    rows: dict[Side, list[int]] = {side: [] for side in Side}
    for move in line:
        if row := _row_closed(game, move):
            rows[game.position.turn].append(row)
        game = game.push(move)
    return rows


def _row_closed(game: Game, move: Move) -> int:
    """One row by which a legal move captures, or 0."""
    if move.victim is None or move.target is None:
        return 0
    pieces = game.position.pieces[game.position.turn]
    if move.origin is not None:
        pieces &= ~(1 << move.origin)
    return next(line for line in lines_through(pieces, move.target) if line.bit_count() == 3)
