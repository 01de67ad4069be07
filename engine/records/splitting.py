"""Splits a file of several games into sections. Each game begins with its own tags."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from engine.records.errors import Problem, RecordError
from engine.records.layout import holds_moves, is_title
from engine.records.pieces import MAX_ITEMS, Piece, Tag, Words, cut
from engine.records.record import STANDARD_TAGS

_GIVEN_ONCE = (*STANDARD_TAGS, "Event", "Site", "Round")
_ENDING = ("Result", "Reason")  # These tags may also come after their game's moves.


class Section(NamedTuple):
    """One game of a file. Its moves have not been checked."""

    line: int
    text: str
    pieces: list[Piece]

    @property
    def tags(self) -> dict[str, str]:
        return {piece.name: piece.value for piece in self.pieces if isinstance(piece, Tag)}

    @property
    def has_moves(self) -> bool:
        return any(map(holds_moves, self.pieces))


def split_games(text: str) -> Iterator[Section]:
    """Yield each game's section, and always at least one. `text` must come from `decode`."""
    line_starts = [0, *(match.end() for match in re.finditer("\n", text))]
    line, pieces = 1, None
    for following in _games(cut(text)):
        if pieces is not None:
            end = following[0].line
            yield Section(line, text[line_starts[line - 1] : line_starts[end - 1]], pieces)
            line = end
        pieces = following
    yield Section(line, text[line_starts[line - 1] :], pieces or [])


def _games(pieces: Iterable[Piece]) -> Iterator[list[Piece]]:
    game: list[Piece] = []
    names: dict[str, None] = {}  # The names of the tags above this game's moves, in order.
    has_moves = False
    below = None  # The index of the first tag below the moves. It may belong to the next game.
    for piece, following in pairwise(chain(pieces, [Words(0, "")])):
        start = None
        if names and has_moves:
            if below is None and _may_open(piece, following, names):
                below = len(game)
            if below is not None and (holds_moves(piece) or _repeats(piece, names)):
                start = below
        elif isinstance(piece, Tag) and _repeats(piece, names):
            start = _start_after_empty_game(game, piece, following, names)
        game.append(piece)
        has_moves = has_moves or holds_moves(piece)
        if isinstance(piece, Tag) and not has_moves:
            names[piece.name] = None
        if start and game[start].line > game[start - 1].line:
            while is_title(game[start - 1]) and game[start - 1].line > game[start - 2].line:
                start -= 1  # A line such as "Game 2" goes with the game that it heads.
            yield game[:start]
            game, below = game[start:], None
            names = dict.fromkeys(each.name for each in game if isinstance(each, Tag))
            has_moves = holds_moves(piece)
        if len(game) > MAX_ITEMS:
            raise RecordError(Problem.TOO_LONG, piece.line)
    yield game


def _repeats(piece: Piece, names: dict[str, None]) -> bool:
    return isinstance(piece, Tag) and piece.name in names and piece.name in _GIVEN_ONCE


def _opens_alike(tag: Tag, following: Piece, names: dict[str, None]) -> bool:
    return tag.name == next(iter(names)) and _repeats(tag, names) and _repeats(following, names)


def _may_open(piece: Piece, following: Piece, names: dict[str, None]) -> bool:
    if not isinstance(piece, Tag):
        return False
    return piece.name not in _ENDING or (
        _opens_alike(piece, following, names) and following.line == piece.line + 1
    )


def _start_after_empty_game(
    game: list[Piece], repeated: Tag, following: Piece, names: dict[str, None]
) -> int | None:
    """Return where the next game starts after one with no moves, or None for a duplicate tag.

    A blank line or text since the tag's first use separates two games. The reader rejects a
    duplicate.
    """
    later: Piece = repeated
    for index in range(len(game), 0, -1):
        before = game[index - 1]
        if later.line > before.line + 1 or isinstance(before, Words):
            return index
        if isinstance(before, Tag) and before.name == repeated.name:
            break
        later = before
    return len(game) if _opens_alike(repeated, following, names) else None
