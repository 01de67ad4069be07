"""A game clock as a pure value: the time is always passed in."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from engine.rules import Side

MILLISECOND = timedelta(milliseconds=1)


@dataclass(frozen=True)
class TimeControl:
    initial_ms: int
    increment_ms: int

    @property
    def minutes(self) -> str:
        return f"{round(self.initial_ms / 60_000, 3):g}"

    @property
    def increment_seconds(self) -> int:
        return self.increment_ms // 1000

    def __str__(self) -> str:
        return f"{self.minutes}+{self.increment_seconds}"


@dataclass(frozen=True)
class Clock:
    """While a side's time runs, `flag_at` says how much it has; otherwise `banked_ms` does."""

    banked_ms: tuple[int, int]
    increment_ms: int
    running: Side | None = None
    flag_at: datetime | None = None

    def remaining_ms(self, side: Side, now: datetime) -> int:
        if side is self.running and self.flag_at:
            return min(max((self.flag_at - now) // MILLISECOND, 0), self.banked_ms[side])
        return self.banked_ms[side]

    def has_fallen(self, now: datetime) -> bool:
        return self.flag_at is not None and now >= self.flag_at

    def stopped(self, now: datetime, *, earn_increment: bool = False) -> "Clock":
        black, white = (
            self.remaining_ms(side, now)
            + (self.increment_ms if earn_increment and side is self.running else 0)
            for side in Side
        )
        return Clock((black, white), self.increment_ms)

    def started(self, side: Side, now: datetime) -> "Clock":
        return replace(self, running=side, flag_at=now + self.banked_ms[side] * MILLISECOND)
