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
    # How one side comes to gain, in the line that follows or in the better one.
    SWING = "swing"
    TWO_THREATS = "two-threats"
    READY_ROW = "ready-row"
    UNGUARDED_ROW = "unguarded-row"
    NO_SAFE_STEP = "no-safe-step"
    UNSTOPPABLE_ROW = "unstoppable-row"
    NO_ROOM = "no-room"
    BLOCKED = "blocked"
    NO_DROP = "no-drop"
    LEADS_TO_ROW = "leads-to-row"
    FORGOES_ROW = "forgoes-row"
    # Last resorts, with nothing to show on the board.
    WRONG_VICTIM = "wrong-victim"
    ALLOWS_WIN = "allows-win"
    MISSES_WIN = "misses-win"


@dataclass(frozen=True)
class Explanation:
    cause: Cause
    row: int = 0  # The holes of the row that it speaks of.
    holes: int = 0  # Those that it singles out.
    line: tuple[Move, ...] = ()  # From in place of the mistake, until the damage is there.
    seen_after: int = 0  # So many moves of `line` bring the cause onto the board.
    is_missed: bool = False  # `line` is the better one, and shows what the side would have gained.
    contrast: tuple[Move, ...] = ()  # The other line, as far, if it comes out differently.
    aftermath: int = 0  # So many moves at the end of `line` follow the capture that it speaks of.

    @property
    def is_traded(self) -> bool:
        """The side that loses by it takes a piece back on the way to its net loss."""
        replies = self.line[len(self.line) - self.aftermath :: 2]
        return any(move.victim is not None for move in replies)

    @property
    def is_plain(self) -> bool:
        """It shows a row being closed, but cannot say how that came about."""
        return self.cause in (Cause.LEADS_TO_ROW, Cause.FORGOES_ROW)
