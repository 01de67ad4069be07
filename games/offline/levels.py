"""The levels that a device can play. The Champion would take a phone far too long."""

from engine.levels import LADDER, LEVELS

ON_A_DEVICE = tuple(name for name in LADDER if LEVELS[name].depth is not None)
