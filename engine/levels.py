"""The computer's levels. None has a time limit, so a busy server plays no worse."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Level:
    """The search limits and deliberate mistakes of one level.

    Devices store these fields by name for offline play (`games/offline/data.py`).
    """

    depth: int | None
    """The depth in plies.

    None searches until `nodes` run out; 0 plays any capture, else any move.
    """
    nodes: int | None = None
    usual_nodes: int | None = None
    """The typical node budget. `pacing.Pace` scales it for each move, up to `nodes`."""
    settle_plies: int = 0
    """The depth of the quiescence search, which follows captures beyond `depth`."""
    learned: bool = False
    """Whether to evaluate with the trained network instead of the handcrafted evaluation."""
    overlooks: float = 0.0
    """The probability, per turn and hole, of not seeing a capture that lands in that hole."""
    contempt: int = 0
    """A draw scores this much below zero, so the level avoids one unless it is further behind.

    Champion's network multiplies it by `searcher.OWN_NETWORK_CONTEMPT`.
    """
    whim: int = 0
    """Random noise: each root move gets a bonus from 0 to this value."""
    drop_whim: int = 0
    """The noise for drops, if it is larger than `whim`."""
    dala_drop_whim: int = 0
    """The same where drops capture on 6x6. Scores run larger there, and a lead is easy to keep."""


LEVELS: dict[str, Level] = {
    "beginner": Level(depth=0),
    "novice": Level(depth=2, overlooks=0.65, whim=145),
    "apprentice": Level(depth=2, overlooks=0.34, whim=95),
    "player": Level(depth=2, overlooks=0.1, whim=25),
    "expert": Level(
        depth=3, learned=True, overlooks=0.04, whim=120, drop_whim=320, dala_drop_whim=720
    ),
    "master": Level(
        depth=5, nodes=150_000, learned=True, contempt=40, drop_whim=170, dala_drop_whim=340
    ),
    "champion": Level(
        depth=None,
        nodes=3_000_000,
        usual_nodes=1_400_000,
        settle_plies=2,
        learned=True,
        contempt=40,
    ),
    # Hints are Master without noise or contempt, since advice must have no deliberate mistake.
    "hint": Level(depth=5, nodes=150_000, learned=True),
}

LADDER: tuple[str, ...] = ("novice", "apprentice", "player", "expert", "master", "champion")
