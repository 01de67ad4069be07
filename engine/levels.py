"""The levels, as plain data. None depends on the clock, so a busy server plays no worse."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Level:
    depth: int | None
    """Plies read in full. None: as deep as `nodes` allow. 0: any capture, else any move."""
    nodes: int | None = None
    settle_plies: int = 0
    """Captures followed beyond `depth`."""
    learned: bool = False
    """Judges by the trained network instead of the rule of thumb."""
    overlooks: float = 0.0
    """The chance, each turn and for each hole, of missing that a row can be made there."""
    whim: int = 0
    """Each move gets a random bonus of up to this much."""
    opening_whim: int = 20
    """The same for the first two drops, so that openings vary."""


LEVELS: dict[str, Level] = {
    "beginner": Level(depth=0),
    "novice": Level(depth=2, overlooks=0.5, whim=150),
    "apprentice": Level(depth=2, overlooks=0.2, whim=60),
    "player": Level(depth=2, overlooks=0.03, whim=20),
    "expert": Level(depth=3, settle_plies=2, learned=True, whim=10),
    "master": Level(depth=5, nodes=300_000, settle_plies=2, learned=True),
    "champion": Level(depth=None, nodes=6_000_000, settle_plies=2, learned=True),
}

LADDER: tuple[str, ...] = ("novice", "apprentice", "player", "expert", "master", "champion")
