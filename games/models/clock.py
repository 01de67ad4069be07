"""A game clock as a pure value: the time is always passed in."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from engine.rules import Side

MILLISECOND = timedelta(milliseconds=1)
DAY_MS = timedelta(days=1) // MILLISECOND
MAX_DAYS = 14


@dataclass(frozen=True)
class TimeControl:
    initial_ms: int
    increment_ms: int
    days: int = 0  # Days for each move. A game that has them is called slow.

    @staticmethod
    def slow(days: int) -> "TimeControl":
        return TimeControl(days * DAY_MS, 0, days)

    @property
    def minutes(self) -> str:
        return f"{round(self.initial_ms / 60_000, 3):g}"

    @property
    def increment_seconds(self) -> int:
        return self.increment_ms // 1000

    def __str__(self) -> str:
        return f"{self.days}d" if self.days else f"{self.minutes}+{self.increment_seconds}"


@dataclass(frozen=True)
class Clock:
    """Both sides' time. `flag_at` is when the running side's ends; `banked_ms` holds the rest."""

    banked_ms: tuple[int, int]
    increment_ms: int
    running: Side | None = None
    flag_at: datetime | None = None
    per_move_ms: int | None = None  # Each turn starts with this much, whatever was left.

    def remaining_ms(self, side: Side, now: datetime) -> int:
        if side is self.running and self.flag_at:
            return min(max((self.flag_at - now) // MILLISECOND, 0), self.banked_ms[side])
        return self.banked_ms[side]

    def has_fallen(self, now: datetime) -> bool:
        return self.flag_at is not None and now >= self.flag_at

    def stopped(self, now: datetime, *, earn_increment: bool = False) -> "Clock":
        if earn_increment and self.per_move_ms:
            return replace(self, running=None, flag_at=None)
        black, white = (
            self.remaining_ms(side, now)
            + (self.increment_ms if earn_increment and side is self.running else 0)
            for side in Side
        )
        return replace(self, banked_ms=(black, white), running=None, flag_at=None)

    def started(self, side: Side, now: datetime) -> "Clock":
        banked = (self.per_move_ms,) * 2 if self.per_move_ms else self.banked_ms
        flag_at = now + banked[side] * MILLISECOND
        return replace(self, banked_ms=banked, running=side, flag_at=flag_at)
