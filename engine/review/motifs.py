"""Tactical motifs: the patterns that lead to a capture. They use the rules, and no search."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.review.reasons import Cause, Explanation
from engine.rules import Game, Move, Position, Rules, Side
from engine.rules.geometry import lines_through, rows_through
from engine.rules.turns import capturing_rows, landing_violation, landings

FEW_STEPS = 2


class Threat(NamedTuple):
    step: Move  # Its victim is None.
    row: int


@dataclass(frozen=True)
class Capture:
    """Move number `ply` of a line, counted from 1. `stages` hold the game after 0, 1, … moves."""

    stages: list[Game]
    ply: int

    def move_at(self, ply: int) -> Move:
        return self.stages[ply].moves[-1] if 0 < ply < len(self.stages) else Move()

    @property
    def move(self) -> Move:
        return self.move_at(self.ply)

    @property
    def side(self) -> Side:
        return self.stages[self.ply - 1].position.turn

    @property
    def row(self) -> int:
        return next(iter(rows_closed(self.stages[self.ply - 1], self.move)), 0)

    @property
    def threat(self) -> Threat:
        return Threat(self.move._replace(victim=None), self.row)

    def explained_as(
        self, cause: Cause, seen_after: int, holes: int = 0, until: int = 0
    ) -> Explanation:
        line = tuple(map(self.move_at, range(1, (until or self.ply) + 1)))
        return Explanation(cause, self.row, holes, line, seen_after)


def find_motif(capture: Capture) -> Explanation | None:
    """Return the first motif in `_MOTIFS` that explains `capture`, or None."""
    return next(filter(None, (find(capture) for find in _MOTIFS)), None)


def rows_closed(game: Game, move: Move) -> list[int]:
    """Return the rows with which a legal move captures."""
    return [] if move.victim is None else _rows_made(game.position, move)


def rows_ready(stages: list[Game], side: Side) -> set[int]:
    """Return the rows that `side` could close with one step when this line's drops end."""
    if not (first := _first_step(stages)):
        return set()
    return {threat.row for threat in _threats(stages[first].position, stages[0].rules, side)}


def mask_of(*holes: int | None) -> int:
    return sum(1 << hole for hole in set(holes) if hole is not None)


def _swing(capture: Capture) -> Explanation | None:
    """Detect a piece that captures with a step, and again with the step back."""
    there = capture.move
    if there.origin is None:
        return None
    back = capture.move_at(capture.ply + 2)
    if back.victim is None or (back.origin, back.target) != (there.target, there.origin):
        return None
    found = capture.explained_as(Cause.SWING, capture.ply, mask_of(*there[:2]), capture.ply + 2)
    return replace(found, row=found.row | Capture(capture.stages, capture.ply + 2).row)


def _two_threats(capture: Capture) -> Explanation | None:
    """Detect threats in two holes, of which at least one survives every legal move."""
    if not (game := _before_last_defence(capture)):
        return None
    holes = _holes_of(_threats(game.position, game.rules, capture.side))
    is_one_of_two = holes.bit_count() == 2 and holes & mask_of(capture.move.target)
    if is_one_of_two and all(holes & _holes_of(left) for left in _threats_after_each_move(game)):
        return capture.explained_as(Cause.TWO_THREATS, capture.ply - 2, holes)
    return None


def _ready_row(capture: Capture) -> Explanation | None:
    """Detect a row that one step can close when the drops end, and is closed within two turns."""
    stages = capture.stages
    first = _first_step(stages)
    if not first or not first < capture.ply <= first + 4:
        return None
    if capture.threat in _threats(stages[first].position, stages[0].rules, capture.side):
        return capture.explained_as(Cause.READY_ROW, first, mask_of(*capture.move[:2]))
    return None


def _unguarded_row(capture: Capture) -> Explanation | None:
    """Detect a row that is opened and closed again, by this capture or two turns after it."""
    for ply in (capture.ply, capture.ply + 4):
        opening, closing = capture.move_at(ply - 2), capture.move_at(ply)
        if closing.victim is None or closing.origin is None or closing.target is None:
            continue
        if (opening.target, opening.origin) != closing[:2]:
            continue
        again = Capture(capture.stages, ply)
        stood = rows_through(capture.stages[ply - 3].position.pieces[capture.side], closing.target)
        is_same_row = stood & again.row == again.row and again.row == capture.row
        if is_same_row and _cannot_be_stopped(capture.stages[ply - 2], again.threat):
            return again.explained_as(Cause.UNGUARDED_ROW, ply - 2, mask_of(closing.target))
    return None


def _no_safe_step(capture: Capture) -> Explanation | None:
    """Detect a defender who faces no threat, but whose every legal step allows a capture."""
    game = _before_last_defence(capture)
    if not game or _threats(game.position, game.rules, capture.side):
        return None
    if all(_threats_after_each_move(game)):
        return capture.explained_as(Cause.NO_SAFE_STEP, capture.ply - 2, _movable(game))
    return None


def _unstoppable_row(capture: Capture) -> Explanation | None:
    """Detect a row that can still be closed after every legal move."""
    game = _before_last_defence(capture)
    if game and _cannot_be_stopped(game, capture.threat):
        return capture.explained_as(
            Cause.UNSTOPPABLE_ROW, capture.ply - 2, mask_of(capture.move.target)
        )
    return None


def _no_room(capture: Capture) -> Explanation | None:
    """Detect a defender with at most `FEW_STEPS` steps, who loses a piece within three turns."""
    for ply in range(capture.ply - 2, max(capture.ply - 7, 0), -2):
        game = capture.stages[ply]
        if not game.position.dropping and len({m[:2] for m in game.legal_moves}) <= FEW_STEPS:
            return replace(capture.explained_as(Cause.NO_ROOM, ply, _movable(game)), row=0)
    return None


# The most informative motif comes first.
_MOTIFS: tuple[Callable[[Capture], Explanation | None], ...] = (
    _swing,
    _two_threats,
    _ready_row,
    _unguarded_row,
    _no_safe_step,
    _unstoppable_row,
    _no_room,
)


def _first_step(stages: list[Game]) -> int:
    """Return the number of moves after which the drops are over, or 0 if not in this line."""
    return next((ply for ply, game in enumerate(stages) if not game.position.dropping), 0)


def _before_last_defence(capture: Capture) -> Game | None:
    """Return the game before the defender's last step, unless that is the line's first move."""
    game = capture.stages[capture.ply - 2] if capture.ply > 2 else None
    return game if game and not game.position.dropping else None


def _threats(position: Position, rules: Rules, side: Side) -> set[Threat]:
    """Return the rows that `side` could close if it were to move."""
    position = replace(position, turn=side)
    return {
        Threat(step, row)
        for step in landings(position)
        if capturing_rows(position, rules, step) and not landing_violation(position, rules, step)
        for row in _rows_made(position, step)
    }


def _rows_made(position: Position, move: Move) -> list[int]:
    assert move.target is not None
    pieces = position.pieces[position.turn] & ~mask_of(move.origin)
    return [line for line in lines_through(pieces, move.target) if line.bit_count() == 3]


def _threats_after_each_move(game: Game) -> Iterator[set[Threat]]:
    for after in map(game.push, game.legal_moves):
        yield set() if after.outcome else _threats(after.position, game.rules, after.position.turn)


def _cannot_be_stopped(game: Game, threat: Threat) -> bool:
    """Return whether the threat exists now and survives every legal move."""
    return threat in _threats(game.position, game.rules, game.position.turn.other) and all(
        threat in left for left in _threats_after_each_move(game)
    )


def _holes_of(threats: set[Threat]) -> int:
    return mask_of(*(threat.step.target for threat in threats))


def _movable(game: Game) -> int:
    return mask_of(*(move.origin for move in game.legal_moves))
