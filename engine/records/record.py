"""A game together with what people wrote about it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.rules import Game

UNFINISHED = "*"
STANDARD_TAGS = ("Rules", "Black", "White", "Date", "Result", "Reason", "Position")


class Comment(NamedTuple):
    """`ply` is the number of moves that come before it."""

    ply: int
    text: str


class Skipped(NamedTuple):
    """A line that the reader took for a title or the like, and so for no part of the game."""

    line: int
    text: str


@dataclass(frozen=True)
class Record:
    """`result` is `black`, `white`, `draw` or `*`; `reason` is empty or a `Reason`'s value."""

    game: Game
    black: str = ""
    white: str = ""
    date: str = ""
    result: str = UNFINISHED
    reason: str = ""
    other_tags: tuple[tuple[str, str], ...] = ()
    comments: tuple[Comment, ...] = ()
    # To be shown to whoever imports the record; never written back.
    skipped: tuple[Skipped, ...] = field(default=(), compare=False)
