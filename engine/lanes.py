"""Kinds of engine work that never wait for one another. Plain data, shared with the site."""

import os
from dataclasses import dataclass
from enum import StrEnum

LAYER = "engine"


class Lane(StrEnum):
    QUICK = "quick"  # Levels up to Master, and hints.
    CHAMPION = "champion"
    STUDY = "study"  # Reviews and analysis.


@dataclass(frozen=True)
class Slot:
    """Room for one job at a time."""

    lane: Lane
    number: int

    @property
    def requests(self) -> str:
        return f"engine.{self.lane}.{self.number}"

    @property
    def replies(self) -> str:
        return f"{self.requests}.replies"


def lane_of(level: str) -> Lane:
    return Lane.CHAMPION if level == "champion" else Lane.QUICK


def slots() -> list[Slot]:
    """Champion may use every core, since long searches give way to everything else."""
    cores = min(os.cpu_count() or 1, 8)
    capacity = {Lane.QUICK: 2, Lane.CHAMPION: cores, Lane.STUDY: max(cores // 2, 1)}
    return [Slot(lane, number) for lane, count in capacity.items() for number in range(count)]
