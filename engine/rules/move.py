"""A move is a whole turn: `c3`, `c3-c4`, `c3-c4xe2`, `c3xe2` or `pass`."""

import re
from typing import NamedTuple

from engine.rules.errors import NotationError, quoted
from engine.rules.geometry import HOLE_NAMED, NAMES

_MOVE = re.compile(r"(?:([a-f][1-5])-)?([a-f][1-5])(?:x([a-f][1-5]))?")


class Move(NamedTuple):
    """A drop has no `origin`, a non-capture has no `victim`, and a pass has no holes at all."""

    origin: int | None = None
    target: int | None = None
    victim: int | None = None

    @staticmethod
    def parse(text: str) -> "Move":
        if text == "pass":
            return PASS
        if not (match := _MOVE.fullmatch(text)):
            raise NotationError(f"{quoted(text)} is not a move; write c3, c3-c4, c3-c4xe2 or pass")
        return Move(*(HOLE_NAMED[name] if name else None for name in match.groups()))

    def __str__(self) -> str:
        if self.target is None:
            return "pass"
        origin = "" if self.origin is None else f"{NAMES[self.origin]}-"
        victim = "" if self.victim is None else f"x{NAMES[self.victim]}"
        return f"{origin}{NAMES[self.target]}{victim}"


PASS = Move()
