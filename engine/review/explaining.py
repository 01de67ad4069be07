"""Why a move was a mistake: what the line after it shows, and the better move's line does not."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, takewhile

from engine.review.opinion import Opinion
from engine.review.reasons import Cause, Explanation
from engine.review.shapes import Capture, mask_of, rows_closed, shape_of
from engine.rules import PIECES, Game, Move, Reason, Side

# How much longer a line may get for the sake of a shape, once it has shown a plain capture.
_PATIENCE = 6


def explain(game: Game, move: Move, after: Opinion, better: Opinion) -> Explanation | None:
    """Why `move` is worse in `game` than `better`'s first move; None if nothing plain shows it."""
    side, rival = game.position.turn, better.line[0]
    played = _stages(game, (move, *after.trusted_line))
    instead = _stages(game, better.trusted_line)
    if outcome := played[1].outcome:
        is_drawn = outcome.winner is None
        return Explanation(Cause.ENDS_IN_DRAW, 0, mask_of(*move), (move,), 1) if is_drawn else None
    if found := _allowed_at_once(played, instead):
        return _with_contrast(found, played, instead)
    if move.victim is None and rival.victim is not None:
        found = Capture(instead, 1).told(Cause.MISSES_ROW, 1)
        return _with_contrast(replace(found, is_missed=True), instead, played)
    lost, missed = _telling(_losses(played, instead)), _telling(_missed_gains(played, instead))
    # A side that is still ahead has thrown something away. One that is not has been harmed.
    stories = (missed, lost) if after.chances_for(side) > 0.5 else (lost, missed)
    if found := min(filter(None, stories), key=lambda each: each.is_plain, default=None):
        return found
    if move[:2] == rival[:2]:
        return Explanation(Cause.WRONG_VICTIM)
    if after.is_won_by(side.other) and not better.is_won_by(side.other):
        return Explanation(Cause.ALLOWS_WIN)
    if better.is_won_by(side) and not after.is_won_by(side):
        return Explanation(Cause.MISSES_WIN)
    return None


def _stages(game: Game, line: Sequence[Move]) -> list[Game]:
    return list(accumulate(line, Game.push, initial=game))


def _allowed_at_once(played: list[Game], instead: list[Game]) -> Explanation | None:
    """The reply closes a row that cannot be closed after the better move."""
    reply = Capture(played, 2)
    if reply.move.victim is None:
        return None
    if any(reply.row in rows_closed(instead[1], each) for each in instead[1].legal_moves):
        return None
    return _hole_given_up(reply, instead) or reply.told(Cause.ALLOWS_ROW, 1)


def _hole_given_up(capture: Capture, instead: list[Game]) -> Explanation | None:
    """The row is closed in a hole that the move left or did not fill, and that stayed empty."""
    hole, move, rival = mask_of(capture.move.target), capture.move_at(1), instead[1].moves[-1]
    if not all(game.position.empty & hole for game in capture.stages[1 : capture.ply]):
        return None
    if hole == mask_of(rival.target):
        return capture.told(Cause.UNFILLED_HOLE, capture.ply - 1, hole)
    if hole == mask_of(move.origin) != mask_of(rival.origin):
        return capture.told(Cause.LEAVES_HOLE, capture.ply - 1, hole)
    return None


def _losses(played: list[Game], instead: list[Game]) -> Iterator[Explanation]:
    for found in _gains(played, instead, played[1].position.turn, Cause.LEADS_TO_ROW):
        is_capture = found.line[-1].victim is not None and found.cause is not Cause.SWING
        hole = _hole_given_up(Capture(played, len(found.line)), instead) if is_capture else None
        yield _with_contrast(hole or found, played, instead)


def _missed_gains(played: list[Game], instead: list[Game]) -> Iterator[Explanation]:
    for found in _gains(instead, played, played[0].position.turn, Cause.FORGOES_ROW):
        yield _with_contrast(replace(found, is_missed=True), instead, played)


def _telling(candidates: Iterator[Explanation]) -> Explanation | None:
    """The first that the other line does not share, or one soon after that says more."""
    differing = (found for found in candidates if found.contrast)
    first = next(differing, None)
    if first is None or not first.is_plain:
        return first
    soon = takewhile(lambda found: len(found.line) <= len(first.line) + _PATIENCE, differing)
    return next((found for found in soon if not found.is_plain), first)


def _gains(shown: list[Game], other: list[Game], side: Side, plain: Cause) -> Iterator[Explanation]:
    """What `side` gains in `shown` and not in `other`, if it stays better off to their end."""
    # An even length gives both sides the same number of turns.
    lengths = [len(line) - 1 for line in (shown, other) if not line[-1].outcome]
    last = min(lengths) // 2 * 2 if lengths else max(len(shown), len(other))
    lasts = last + 1
    while lasts and _lead(shown, lasts - 1, side) > _lead(other, lasts - 1, side):
        lasts -= 1
    for ply in range(max(lasts, 1), min(last + 1, len(shown))):
        before, now, event = shown[ply - 1].position, shown[ply], Capture(shown, ply)
        if now.outcome and (now.outcome.winner, now.outcome.reason) == (side, Reason.BLOCKED):
            hemmed_in = now.position.pieces[side.other]
            yield replace(event.told(Cause.BLOCKED, ply, hemmed_in), row=0)
        elif now.position.count(side.other) >= _at(other, ply).position.count(side.other):
            continue
        elif before.turn is side and event.move.victim is not None:
            yield shape_of(event) or event.told(plain, ply)
        elif _is_left_in_hand(shown[ply - 1], now, side.other):
            yield replace(event.told(Cause.NO_DROP, ply, now.position.empty), row=0)


def _is_left_in_hand(before: Game, now: Game, side: Side) -> bool:
    has_dropped = before.position.turn is side and now.moves[-1].target is not None
    return not now.position.dropping and before.position.hands[side] > has_dropped


def _with_contrast(found: Explanation, shown: list[Game], other: list[Game]) -> Explanation:
    ply, mover = len(found.line), shown[0].position.turn
    side = mover if found.is_missed else mover.other
    is_known = ply < len(other) or other[-1].outcome
    if not is_known or _lead(shown, ply, side) <= _lead(other, ply, side):
        return found
    return replace(found, contrast=_at(other, ply).moves[len(other[0].moves) :])


def _at(stages: list[Game], ply: int) -> Game:
    return stages[min(ply, len(stages) - 1)]


def _lead(stages: list[Game], ply: int, side: Side) -> int:
    """In pieces. A win is more than any lead, and a draw leaves none."""
    game = _at(stages, ply)
    if game.outcome:
        return {side: PIECES, side.other: -PIECES, None: 0}[game.outcome.winner]
    return game.position.count(side) - game.position.count(side.other)
