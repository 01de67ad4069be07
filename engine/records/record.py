"""A game together with its tags and comments."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.rules import Game

UNFINISHED = "*"
STANDARD_TAGS = ("Rules", "Black", "White", "Date", "Result", "Reason", "Position")


class Comment(NamedTuple):
    """A comment, which follows the first `ply` moves."""

    ply: int
    text: str


class Skipped(NamedTuple):
    """A line that the reader ignored as a title or a note."""

    line: int
    text: str


@dataclass(frozen=True)
class Record:
    """A game record.

    `result` is `black`, `white`, `draw` or `*`; `reason` is a `Reason` or empty.
    """

    game: Game
    black: str = ""
    white: str = ""
    date: str = ""
    result: str = UNFINISHED
    reason: str = ""
    other_tags: tuple[tuple[str, str], ...] = ()
    comments: tuple[Comment, ...] = ()
    # These lines are shown to whoever imports the record, and are never written back.
    skipped: tuple[Skipped, ...] = field(default=(), compare=False)
