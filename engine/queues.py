"""The engine's job queues. Each has its own slots, so it never waits for another queue."""

import os
from dataclasses import dataclass
from enum import StrEnum

LAYER = "engine"


class QueueName(StrEnum):
    QUICK = "quick"  # Levels up to Master, and hints.
    CHAMPION = "champion"
    STUDY = "study"  # Reviews and analysis.


@dataclass(frozen=True)
class Slot:
    """A place where one job runs at a time, with its request and reply channels."""

    queue_name: QueueName
    number: int

    @property
    def requests(self) -> str:
        return f"engine.{self.queue_name}.{self.number}"

    @property
    def replies(self) -> str:
        return f"{self.requests}.replies"


def queue_for(level: str) -> QueueName:
    return QueueName.CHAMPION if level == "champion" else QueueName.QUICK


def slots() -> list[Slot]:
    """Return this process's slots. Champion may use every core, as it runs at low priority."""
    cores = min(os.cpu_count() or 1, 8)
    capacity = {QueueName.QUICK: 2, QueueName.CHAMPION: cores, QueueName.STUDY: max(cores // 2, 1)}
    return [
        Slot(queue_name, number)
        for queue_name, count in capacity.items()
        for number in range(count)
    ]
