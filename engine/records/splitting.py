"""Splits a file of several games into sections. Each game begins with its own tags."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from engine.records.errors import Problem, RecordError
from engine.records.fragments import MAX_ITEMS, Fragment, Tag, TextLine, split_fragments
from engine.records.layout import holds_moves, is_title
from engine.records.record import STANDARD_TAGS

_GIVEN_ONCE = (*STANDARD_TAGS, "Event", "Site", "Round")
_ENDING = ("Result", "Reason")  # These tags may also come after their game's moves.


class Section(NamedTuple):
    """One game of a file. Its moves have not been checked."""

    line: int
    text: str
    fragments: list[Fragment]

    @property
    def tags(self) -> dict[str, str]:
        return {
            fragment.name: fragment.value
            for fragment in self.fragments
            if isinstance(fragment, Tag)
        }

    @property
    def has_moves(self) -> bool:
        return any(map(holds_moves, self.fragments))


def split_games(text: str) -> Iterator[Section]:
    """Yield each game's section, and always at least one. `text` must come from `decode`."""
    line_starts = [0, *(match.end() for match in re.finditer("\n", text))]
    line, fragments = 1, None
    for following in _games(split_fragments(text)):
        if fragments is not None:
            end = following[0].line
            yield Section(line, text[line_starts[line - 1] : line_starts[end - 1]], fragments)
            line = end
        fragments = following
    yield Section(line, text[line_starts[line - 1] :], fragments or [])


def _games(fragments: Iterable[Fragment]) -> Iterator[list[Fragment]]:
    game: list[Fragment] = []
    names: dict[str, None] = {}  # The names of the tags above this game's moves, in order.
    has_moves = False
    below = None  # The index of the first tag below the moves. It may belong to the next game.
    for fragment, following in pairwise(chain(fragments, [TextLine(0, "")])):
        start = None
        if names and has_moves:
            if below is None and _may_start_game(fragment, following, names):
                below = len(game)
            if below is not None and (holds_moves(fragment) or _repeats(fragment, names)):
                start = below
        elif isinstance(fragment, Tag) and _repeats(fragment, names):
            start = _start_after_empty_game(game, fragment, following, names)
        game.append(fragment)
        has_moves = has_moves or holds_moves(fragment)
        if isinstance(fragment, Tag) and not has_moves:
            names[fragment.name] = None
        if start and game[start].line > game[start - 1].line:
            while is_title(game[start - 1]) and game[start - 1].line > game[start - 2].line:
                start -= 1  # A line such as "Game 2" goes with the game that it heads.
            yield game[:start]
            game, below = game[start:], None
            names = dict.fromkeys(each.name for each in game if isinstance(each, Tag))
            has_moves = holds_moves(fragment)
        if len(game) > MAX_ITEMS:
            raise RecordError(Problem.TOO_LONG, fragment.line)
    yield game


def _repeats(fragment: Fragment, names: dict[str, None]) -> bool:
    return isinstance(fragment, Tag) and fragment.name in names and fragment.name in _GIVEN_ONCE


def _repeats_opening_tags(tag: Tag, following: Fragment, names: dict[str, None]) -> bool:
    return tag.name == next(iter(names)) and _repeats(tag, names) and _repeats(following, names)


def _may_start_game(fragment: Fragment, following: Fragment, names: dict[str, None]) -> bool:
    if not isinstance(fragment, Tag):
        return False
    return fragment.name not in _ENDING or (
        _repeats_opening_tags(fragment, following, names) and following.line == fragment.line + 1
    )


def _start_after_empty_game(
    game: list[Fragment], repeated: Tag, following: Fragment, names: dict[str, None]
) -> int | None:
    """Return where the next game starts after one with no moves, or None for a duplicate tag.

    A blank line or text since the tag's first use separates two games. The reader rejects a
    duplicate.
    """
    later: Fragment = repeated
    for index in range(len(game), 0, -1):
        before = game[index - 1]
        if later.line > before.line + 1 or isinstance(before, TextLine):
            return index
        if isinstance(before, Tag) and before.name == repeated.name:
            break
        later = before
    return len(game) if _repeats_opening_tags(repeated, following, names) else None
