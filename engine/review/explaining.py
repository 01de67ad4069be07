"""Explains a mistake by comparing the line after it with the line after the better move."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, takewhile

from engine.review.motifs import Capture, find_motif, mask_of, rows_closed, rows_ready
from engine.review.opinion import Opinion
from engine.review.reasons import Cause, Explanation
from engine.rules import PIECES, Game, Move, Reason, Side

# After a generic capture is found, look this many plies further for one with a motif.
_MOTIF_PLIES = 6


def explain(game: Game, move: Move, after: Opinion, better: Opinion) -> Explanation | None:
    """Explain why `move` is worse than `better`'s first move, or return None if no reason shows."""
    side, better_move = game.position.turn, better.line[0]
    played = _stages(game, (move, *after.trusted_line))
    instead = _stages(game, better.trusted_line)
    if outcome := played[1].outcome:
        is_drawn = outcome.winner is None
        return Explanation(Cause.ENDS_IN_DRAW, 0, mask_of(*move), (move,), 1) if is_drawn else None
    if found := _explain_allowed_capture(played, instead):
        return _with_contrast(found, played, instead)
    if move.victim is None and better_move.victim is not None:
        found = Capture(instead, 1).explained_as(Cause.MISSES_ROW, 1)
        return _with_contrast(replace(found, is_missed=True), instead, played)
    lost = _Comparison(played, instead, is_missed=False).reason()
    missed = _Comparison(instead, played, is_missed=True).reason()
    # If the mover is still ahead, prefer the gain that was missed; otherwise, the loss suffered.
    candidates = (missed, lost) if after.chances_for(side) > 0.5 else (lost, missed)
    if found := min(filter(None, candidates), key=lambda each: each.is_generic, default=None):
        return found
    if move[:2] == better_move[:2]:
        return Explanation(Cause.WRONG_VICTIM)
    if after.is_won_by(side.other) and not better.is_won_by(side.other):
        return Explanation(Cause.ALLOWS_WIN)
    if better.is_won_by(side) and not after.is_won_by(side):
        return Explanation(Cause.MISSES_WIN)
    return None


def _stages(game: Game, line: Sequence[Move]) -> list[Game]:
    """Return the game after 0, 1, 2, … moves of `line`."""
    return list(accumulate(line, Game.push, initial=game))


def _explain_allowed_capture(played: list[Game], instead: list[Game]) -> Explanation | None:
    """Explain a reply that closes a row which the better move would have prevented."""
    reply = Capture(played, 2)
    if reply.move.victim is None:
        return None
    if any(reply.row in rows_closed(instead[1], each) for each in instead[1].legal_moves):
        return None
    return _hole_given_up(reply, instead) or reply.explained_as(Cause.ALLOWS_ROW, 1)


def _hole_given_up(capture: Capture, instead: list[Game]) -> Explanation | None:
    """Explain a capture in a hole that the move left or did not fill, and that stayed empty."""
    hole, move, better_move = mask_of(capture.move.target), capture.move_at(1), instead[1].moves[-1]
    if not all(game.position.empty & hole for game in capture.stages[1 : capture.ply]):
        return None
    if hole == mask_of(better_move.target):
        return capture.explained_as(Cause.UNFILLED_HOLE, capture.ply - 1, hole)
    if hole == mask_of(move.origin) != mask_of(better_move.origin):
        return capture.explained_as(Cause.LEAVES_HOLE, capture.ply - 1, hole)
    return None


class _Comparison:
    """Finds what one side gains in the line `shown` and not in the `other` line.

    A gain is a larger lead in pieces. It counts only if it lasts for as long as both lines run.
    """

    def __init__(self, shown: list[Game], other: list[Game], *, is_missed: bool) -> None:
        mover = shown[0].position.turn
        self._shown, self._other, self._is_missed = shown, other, is_missed
        self._side = mover if is_missed else mover.other
        # An even length gives both sides the same number of turns.
        lengths = [len(line) - 1 for line in (shown, other) if not line[-1].outcome]
        last = min(lengths) // 2 * 2 if lengths else max(len(shown), len(other))
        since = last + 1
        while since and _lead(shown, since - 1, self._side) > _lead(other, since - 1, self._side):
            since -= 1
        self._lasting = range(max(since, 1), min(last + 1, len(shown)))

    def reason(self) -> Explanation | None:
        """Explain a lasting gain, or return None.

        Prefer the first motif, even if a trade follows.
        """
        gains = (found for found in map(self._contrasted, self._lasting_gains()) if found.contrast)
        net = next(gains, None)
        if net is None:
            return None
        soon = takewhile(lambda found: len(found.line) <= len(net.line) + _MOTIF_PLIES, gains)
        candidates = chain(self._earlier_captures(net), [net], soon)
        return next((found for found in candidates if found.contrast and not found.is_generic), net)

    def _lasting_gains(self) -> Iterator[Explanation]:
        for ply in self._lasting:
            now, event = self._shown[ply], Capture(self._shown, ply)
            outcome, loser = now.outcome, self._side.other
            if outcome and (outcome.winner, outcome.reason) == (self._side, Reason.BLOCKED):
                yield replace(
                    event.explained_as(Cause.BLOCKED, ply, now.position.pieces[loser]), row=0
                )
            elif not self._has_cost_more(ply):
                continue
            elif self._is_gain(event):
                yield self._explain_capture(event)
            elif _is_left_in_hand(self._shown[ply - 1], now, loser):
                yield replace(event.explained_as(Cause.NO_DROP, ply, now.position.empty), row=0)

    def _earlier_captures(self, net: Explanation) -> Iterator[Explanation]:
        """Explain the captures that come before the lasting gain, each extended to reach `net`."""
        # A row is no reason if the other line closes it too, or has it ready when the drops end.
        captures = (Capture(self._other, ply) for ply in range(1, len(self._other)))
        anyway = {
            each.row for each in captures if each.ply <= len(net.line) and self._is_gain(each)
        }
        anyway |= rows_ready(self._other, self._side)
        for ply in range(1, self._lasting.start):
            event = Capture(self._shown, ply)
            if self._is_gain(event) and self._has_cost_more(ply) and event.row not in anyway:
                found = self._explain_capture(event)
                rest = net.line[len(found.line) :]
                yield self._contrasted(replace(found, line=found.line + rest, aftermath=len(rest)))

    def _is_gain(self, event: Capture) -> bool:
        return event.side is self._side and event.move.victim is not None

    def _has_cost_more(self, ply: int) -> bool:
        here, there = (_at(line, ply).position for line in (self._shown, self._other))
        return here.count(self._side.other) < there.count(self._side.other)

    def _explain_capture(self, capture: Capture) -> Explanation:
        generic = Cause.FORGOES_ROW if self._is_missed else Cause.LEADS_TO_ROW
        found = find_motif(capture) or capture.explained_as(generic, capture.ply)
        if self._is_missed or found.cause is Cause.SWING:
            return found
        return _hole_given_up(Capture(self._shown, len(found.line)), self._other) or found

    def _contrasted(self, found: Explanation) -> Explanation:
        return _with_contrast(replace(found, is_missed=self._is_missed), self._shown, self._other)


def _is_left_in_hand(before: Game, now: Game, side: Side) -> bool:
    has_dropped = before.position.turn is side and now.moves[-1].target is not None
    return not now.position.dropping and before.position.hands[side] > has_dropped


def _with_contrast(found: Explanation, shown: list[Game], other: list[Game]) -> Explanation:
    """Add the `other` line as `contrast`, if it is long enough and the gainer does worse in it."""
    ply, mover = len(found.line), shown[0].position.turn
    side = mover if found.is_missed else mover.other
    is_known = ply < len(other) or other[-1].outcome
    if not is_known or _lead(shown, ply, side) <= _lead(other, ply, side):
        return found
    return replace(found, contrast=_at(other, ply).moves[len(other[0].moves) :])


def _at(stages: list[Game], ply: int) -> Game:
    return stages[min(ply, len(stages) - 1)]


def _lead(stages: list[Game], ply: int, side: Side) -> int:
    """Return the side's lead in pieces. A win exceeds any lead, and a draw counts as 0."""
    game = _at(stages, ply)
    if game.outcome:
        return {side: PIECES, side.other: -PIECES, None: 0}[game.outcome.winner]
    return game.position.count(side) - game.position.count(side.other)
