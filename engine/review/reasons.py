"""The reasons that a review can give, as data."""

from dataclasses import dataclass
from enum import StrEnum

from engine.rules import Move


class Cause(StrEnum):
    # What the move itself does.
    ALLOWS_ROW = "allows-row"
    MISSES_ROW = "misses-row"
    ENDS_IN_DRAW = "ends-in-draw"
    LEAVES_HOLE = "leaves-hole"
    UNFILLED_HOLE = "unfilled-hole"
    # How one side gains material, in the line that follows or in the better line.
    SWING = "swing"
    TWO_THREATS = "two-threats"
    READY_ROW = "ready-row"
    UNGUARDED_ROW = "unguarded-row"
    NO_SAFE_STEP = "no-safe-step"
    UNSTOPPABLE_ROW = "unstoppable-row"
    NO_ROOM = "no-room"
    BLOCKED = "blocked"  # The other side has no step.
    NO_DROP = "no-drop"  # The drops end with a piece still in the other side's hand.
    LEADS_TO_ROW = "leads-to-row"  # No motif explains the capture.
    FORGOES_ROW = "forgoes-row"  # The same, for a capture in the better line.
    # Fallbacks, which have nothing to show on the board.
    WRONG_VICTIM = "wrong-victim"
    ALLOWS_WIN = "allows-win"
    MISSES_WIN = "misses-win"


@dataclass(frozen=True)
class Explanation:
    cause: Cause
    row: int = 0  # The holes of the row that the explanation names.
    holes: int = 0  # The holes that it highlights.
    line: tuple[Move, ...] = ()  # From the mistake, or the better move, up to the gain.
    seen_after: int = 0  # The cause is on the board after this many moves of `line`.
    is_missed: bool = False  # `line` is the better line, and shows what the mover missed.
    contrast: tuple[Move, ...] = ()  # The other line to the same length, if it ends differently.
    aftermath: int = 0  # This many moves at the end of `line` come after the named capture.

    @property
    def is_traded(self) -> bool:
        """Whether the losing side takes a piece back on the way to its net loss."""
        replies = self.line[len(self.line) - self.aftermath :: 2]
        return any(move.victim is not None for move in replies)

    @property
    def is_generic(self) -> bool:
        """Whether it only shows a row being closed, with no motif to say how."""
        return self.cause in (Cause.LEADS_TO_ROW, Cause.FORGOES_ROW)
