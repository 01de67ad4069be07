"""The levels, as plain data. None depends on the clock, so a busy server plays no worse."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Level:
    depth: int | None
    """Plies read in full. None: as deep as `nodes` allow. 0: any capture, else any move."""
    nodes: int | None = None
    usual_nodes: int | None = None
    """Paces itself round this many: up to `nodes` where the choice is open, few where it is not."""
    settle_plies: int = 0
    """Captures followed beyond `depth`."""
    learned: bool = False
    """Judges by the trained network instead of the rule of thumb."""
    overlooks: float = 0.0
    """The chance, each turn and for each hole, of missing that a row can be made there."""
    contempt: int = 0
    """Plays on rather than take a draw, unless it is behind by more than this."""
    whim: int = 0
    """Each move gets a random bonus of up to this much."""
    drop_whim: int = 0
    """At least this much on a drop."""


LEVELS: dict[str, Level] = {
    "beginner": Level(depth=0),
    "novice": Level(depth=2, overlooks=0.65, whim=145),
    "apprentice": Level(depth=2, overlooks=0.34, whim=95),
    "player": Level(depth=2, overlooks=0.1, whim=25),
    "expert": Level(depth=3, learned=True, overlooks=0.04, whim=120, drop_whim=320),
    "master": Level(depth=5, nodes=150_000, learned=True, contempt=40, drop_whim=170),
    "champion": Level(
        depth=None,
        nodes=3_000_000,
        usual_nodes=1_400_000,
        settle_plies=2,
        learned=True,
        contempt=40,
    ),
    # Master without its whims or its dislike of draws: advice should hold no deliberate mistake.
    "hint": Level(depth=5, nodes=150_000, learned=True),
}

LADDER: tuple[str, ...] = ("novice", "apprentice", "player", "expert", "master", "champion")
