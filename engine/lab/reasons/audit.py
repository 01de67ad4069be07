"""An independent check of a review's explanations, which uses only `engine.rules`.

It shares no code with `engine.review`. It takes a claim as text, and verifies each part of it by
playing legal moves.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from engine.rules import Game, IllegalMove, Move, Reason, Side, legal_moves
from engine.rules.geometry import HOLE_NAMED, NAMES

PROOF_PLIES = 5  # `engine.rules` is too slow to confirm a longer forced win.
READY_TURNS = 2  # A ready row must be closed within this many turns of its side.
CRAMPED_TURNS = 3  # A side that ran out of room must lose a piece within this many turns.
_AT_ONCE = {"allows-row", "misses-row", "ends-in-draw", "leaves-hole", "unfilled-hole"}


class FalseClaim(Exception):
    """A claim is false. The message says which part."""


@dataclass(frozen=True)
class Claim:
    game: Game  # The game before the mistake.
    move: str
    better: str
    cause: str
    row: frozenset[str]
    holes: frozenset[str]
    line: tuple[str, ...]
    seen_after: int
    is_missed: bool
    contrast: tuple[str, ...]
    aftermath: int  # The number of moves in `line` after the capture that the claim is about.
    is_traded: bool
    whole_line: tuple[str, ...]  # The line as far as the review searched it.
    whole_contrast: tuple[str, ...]

    @property
    def gainer(self) -> Side:
        mover = self.game.position.turn
        return mover if self.is_missed else mover.other

    def after(self, moves: tuple[str, ...]) -> Game:
        game = self.game
        for move in moves:
            game = game.push(move)
        return game

    def along(self, moves: tuple[str, ...]) -> list[Game]:
        return list(accumulate(moves, Game.push, initial=self.game))

    @cached_property
    def stages(self) -> list[Game]:
        """The game after each move, up to the capture that the claim is about."""
        return self.along(self.line)[: len(self.line) + 1 - self.aftermath]

    @property
    def seen(self) -> Game:
        return self.stages[self.seen_after]

    @property
    def last_hole(self) -> str:
        return _name(self.stages[-1].moves[-1].target)


def audit(claim: Claim) -> None:
    """Raise `FalseClaim` unless all of `claim` holds."""
    try:
        _require(
            claim.after((claim.move,)) != claim.after((claim.better,)), "the moves are the same"
        )
        if claim.line:
            _check_gain(claim)
        _CHECKS[claim.cause](claim)
    except IllegalMove as error:
        raise FalseClaim(str(error)) from None


def _require(holds: object, message: str) -> None:
    if not holds:
        raise FalseClaim(message)


def _name(hole: int | None) -> str:
    return "" if hole is None else NAMES[hole]


def _held(game: Game, side: Side | None) -> set[str]:
    return {name for name, hole in HOLE_NAMED.items() if game.position.owner(hole) is side}


def _rows(game: Game, side: Side) -> set[frozenset[str]]:
    """Return the side's lines of exactly three, found from hole names and not from bit masks."""
    held, rows = _held(game, side), set()
    for file, rank in (map(ord, name) for name in held):
        for across, up in ((1, 0), (0, 1)):
            run = [chr(file + n * across) + chr(rank + n * up) for n in range(-1, 4)]
            if [name in held for name in run] == [False, True, True, True, False]:
                rows.add(frozenset(run[1:4]))
    return rows


def _closed(game: Game) -> set[frozenset[str]]:
    """Return the rows with which the last move captured."""
    move, rows = game.moves[-1], _rows(game, game.position.turn.other)
    return {row for row in rows if _name(move.target) in row and move.victim is not None}


def _closings(game: Game, side: Side) -> Iterator[tuple[Move, frozenset[str]]]:
    """Yield each capture that `side` would have if it were to move, with its row."""
    if game.outcome is None:
        position = replace(game.position, turn=side, quiet=0)
        for move in legal_moves(position, game.rules):
            if move.victim is not None:
                yield from (
                    (move, row) for row in _closed(Game(game.rules, (position,)).push(move))
                )


def _replies(claim: Claim) -> list[Game]:
    _require(claim.seen.position.turn is not claim.gainer, "the wrong side is to move")
    _require(claim.seen.legal_moves, "there is no move")
    return [claim.seen.push(move) for move in claim.seen.legal_moves]


def _lead(game: Game, side: Side) -> float:
    if game.outcome:
        winner = game.outcome.winner
        return 0 if winner is None else float("inf" if winner is side else "-inf")
    return game.position.count(side) - game.position.count(side.other)


def _check_gain(claim: Claim) -> None:
    firsts = (claim.better, claim.move) if claim.is_missed else (claim.move, claim.better)
    _require(claim.line[0] == firsts[0], "the line starts with another move")
    _require(claim.row | claim.holes, "no hole is marked")
    rest = claim.along(claim.line)[len(claim.stages) :]
    is_traded = bool(_rows_closed_by(claim.gainer.other, rest))
    _require(claim.is_traded == is_traded, "it is wrong about a trade")
    is_at_once = claim.cause in _AT_ONCE and len(claim.line) <= 2
    if not claim.contrast:
        _require(is_at_once, "nothing is compared")
        return
    shown, other = claim.after(claim.line), claim.after(claim.contrast)
    _require(claim.contrast[0] == firsts[1], "the other line starts with another move")
    _require(len(claim.contrast) == len(claim.line) or other.outcome, "the lines differ in length")
    _require(_lead(shown, claim.gainer) > _lead(other, claim.gainer), "nothing is gained")
    if not is_at_once:
        _check_gain_lasts(claim)
    if claim.aftermath:
        _check_earlier_capture(claim)


def _check_gain_lasts(claim: Claim) -> None:
    """Check the gain for as long as both lines give the sides equal turns. A result is final."""
    for part, whole in ((claim.line, claim.whole_line), (claim.contrast, claim.whole_contrast)):
        _require(whole[: len(part)] == part, "the review looked at another line")
    lines = [claim.along(claim.whole_line), claim.along(claim.whole_contrast)]
    open_ends = [len(line) - 1 for line in lines if not line[-1].outcome]
    end = min(open_ends) - min(open_ends) % 2 if open_ends else max(map(len, lines))
    for ply in range(len(claim.line), end + 1):
        here, there = (_lead(line[: ply + 1][-1], claim.gainer) for line in lines)
        _require(here > there, f"the gain is gone after {ply} moves")


def _check_earlier_capture(claim: Claim) -> None:
    """Check that a capture which precedes the net gain does not also occur in the other line."""
    other = claim.along(claim.contrast)
    anyway = _rows_closed_by(claim.gainer, other[1:])
    if claim.game.position.dropping:
        for start in [game for game in other if not game.position.dropping][:1]:
            anyway |= {row for _, row in _closings(start, claim.gainer)}
    first = claim.stages[claim.seen_after if claim.cause == "swing" else -1]
    _require(_closed(first) - anyway, "the other line has that row too")


def _rows_closed_by(side: Side, stages: list[Game]) -> set[frozenset[str]]:
    return {row for game in stages if game.position.turn is not side for row in _closed(game)}


def _is_within(claim: Claim, turns: int) -> bool:
    """Return whether the capture comes within `turns` of the gainer's turns from `claim.seen`."""
    waits = claim.stages[claim.seen_after : -1]
    return 0 < sum(game.position.turn is claim.gainer for game in waits) <= turns


def _ends_in_capture(claim: Claim) -> None:
    end = claim.stages[-1]
    _require(
        end.position.turn is not claim.gainer and end.moves[-1].victim is not None, "no capture"
    )


def _closes_row(claim: Claim) -> None:
    _ends_in_capture(claim)
    _require(claim.row in _closed(claim.stages[-1]), "the line does not close that row")


def _allows_row(claim: Claim) -> None:
    _closes_row(claim)
    _require(len(claim.line) == 2, "it is not the next turn")
    anyway = [row for _, row in _closings(claim.after((claim.better,)), claim.gainer)]
    _require(claim.row not in anyway, "the better move allows it too")


def _misses_row(claim: Claim) -> None:
    _closes_row(claim)
    _require(claim.line == (claim.better,) and "x" not in claim.move, "no capture was missed")


def _ends_in_draw(claim: Claim) -> None:
    outcome = claim.after((claim.move,)).outcome
    _require(outcome and outcome.winner is None, "it is no draw")


def _closes_in_open_hole(claim: Claim) -> None:
    (_closes_row if claim.contrast else _allows_row)(claim)
    _require(claim.holes == {claim.last_hole}, "the row is closed elsewhere")
    _require(all(claim.holes <= _held(each, None) for each in claim.stages[1:-1]), "it was filled")
    kept = _held(claim.after((claim.better,)), claim.gainer.other)
    _require(claim.holes <= kept, "the better move does not hold that hole")


def _leaves_hole(claim: Claim) -> None:
    _closes_in_open_hole(claim)
    _require(claim.move.startswith(f"{claim.last_hole}-"), "the move does not leave it")


def _unfilled_hole(claim: Claim) -> None:
    _closes_in_open_hole(claim)
    _require(claim.holes <= _held(claim.game, None), "it was not empty")


def _swing(claim: Claim) -> None:
    _ends_in_capture(claim)
    _require(len(claim.line) > 2, "the line is too short")
    there, back = claim.stages[-3], claim.stages[-1]
    one, other = there.moves[-1], back.moves[-1]
    _require((one.origin, one.target) == (other.target, other.origin), "it does not step back")
    _require(claim.holes == {_name(one.origin), _name(one.target)}, "it swings elsewhere")
    pairs = [first | second for first in _closed(there) for second in _closed(back)]
    _require(claim.row in pairs, "it does not close those rows")


def _two_threats(claim: Claim) -> None:
    _closes_row(claim)
    holes = {_name(move.target) for move, _ in _closings(claim.seen, claim.gainer)}
    _require(len(holes) == 2 and holes == claim.holes, "those are not the two threats")
    for reply in _replies(claim):
        left = {_name(move.target) for move, _ in _closings(reply, claim.gainer)}
        _require(left & holes, f"{reply.moves[-1]} meets both")


def _ready_row(claim: Claim) -> None:
    _closes_row(claim)
    was_dropping = claim.seen_after and claim.stages[claim.seen_after - 1].position.dropping
    _require(was_dropping and not claim.seen.position.dropping, "stepping does not start there")
    ready = [
        (frozenset(map(_name, move[:2])), row) for move, row in _closings(claim.seen, claim.gainer)
    ]
    _require((claim.holes, claim.row) in ready, "the row is not ready")
    _require(
        claim.holes == set(map(_name, claim.stages[-1].moves[-1][:2])), "another step closes it"
    )
    _require(_is_within(claim, READY_TURNS), "it is closed too late")


def _unstoppable_row(claim: Claim) -> None:
    _closes_row(claim)
    _require(claim.holes == {claim.last_hole}, "the row is closed elsewhere")
    for game in (claim.seen, *_replies(claim)):
        rows = [row for _, row in _closings(game, claim.gainer)]
        _require(claim.row in rows, f"it cannot be closed after {game.moves[-1]}")


def _unguarded_row(claim: Claim) -> None:
    _unstoppable_row(claim)
    stood = _rows(claim.stages[claim.seen_after - 1], claim.gainer)
    _require(claim.row in stood - _rows(claim.seen, claim.gainer), "the row was not opened")


def _can_move(claim: Claim) -> None:
    _require(not claim.seen.position.dropping, "the drops are not over")
    origins = {_name(reply.moves[-1].origin) for reply in _replies(claim)}
    _require(origins == claim.holes, "other pieces can move")


def _no_safe_step(claim: Claim) -> None:
    _closes_row(claim)
    _can_move(claim)
    _require(not any(_closings(claim.seen, claim.gainer)), "a row is threatened already")
    for reply in _replies(claim):
        _require(any(_closings(reply, claim.gainer)), f"{reply.moves[-1]} is safe")


def _no_room(claim: Claim) -> None:
    _ends_in_capture(claim)
    _can_move(claim)
    steps = {str(move).partition("x")[0] for move in claim.seen.legal_moves}
    _require(len(steps) <= 2, "there is room")
    _require(_is_within(claim, CRAMPED_TURNS), "the piece is lost too late")


def _blocked(claim: Claim) -> None:
    outcome = claim.seen.outcome
    _require(
        outcome and (outcome.winner, outcome.reason) == (claim.gainer, Reason.BLOCKED), "no block"
    )
    _require(claim.holes == _held(claim.seen, claim.gainer.other), "other pieces are blocked")


def _no_drop(claim: Claim) -> None:
    loser, before = claim.gainer.other, claim.stages[claim.seen_after - 1]
    _require(before.position.dropping and not claim.seen.position.dropping, "the drops go on")
    is_lost = claim.seen.position.count(loser) < before.position.count(loser)
    _require(is_lost and claim.seen.moves[-1].victim is None, "no piece is left in hand")
    _require(claim.holes == _held(claim.seen, None), "those are not the empty holes")


def _wrong_victim(claim: Claim) -> None:
    _require(claim.move.partition("x")[0] == claim.better.partition("x")[0], "the steps differ")


def _wins(game: Game, side: Side, plies: int) -> bool:
    if game.outcome or not plies:
        return bool(game.outcome and game.outcome.winner is side)
    results = (_wins(game.push(move), side, plies - 1) for move in game.legal_moves)
    return any(results) if game.position.turn is side else all(results)


def _allows_win(claim: Claim) -> None:
    _require(_wins(claim.after((claim.move,)), claim.gainer, PROOF_PLIES), "no short proof")


def _misses_win(claim: Claim) -> None:
    mover = claim.game.position.turn
    _require(_wins(claim.after((claim.better,)), mover, PROOF_PLIES - 1), "no short proof")


_CHECKS: dict[str, Callable[[Claim], None]] = {
    "allows-row": _allows_row,
    "misses-row": _misses_row,
    "ends-in-draw": _ends_in_draw,
    "leaves-hole": _leaves_hole,
    "unfilled-hole": _unfilled_hole,
    "swing": _swing,
    "two-threats": _two_threats,
    "ready-row": _ready_row,
    "unguarded-row": _unguarded_row,
    "no-safe-step": _no_safe_step,
    "unstoppable-row": _unstoppable_row,
    "no-room": _no_room,
    "blocked": _blocked,
    "no-drop": _no_drop,
    "leads-to-row": _closes_row,
    "forgoes-row": _closes_row,
    "wrong-victim": _wrong_victim,
    "allows-win": _allows_win,
    "misses-win": _misses_win,
}
