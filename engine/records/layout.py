"""Separates a record's moves from the text around them: titles, bullets and ruled lines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from engine.records.errors import Problem, RecordError
from engine.records.movetext import HOLE, PASSING, Number, Verdict, Written, tokens
from engine.records.pieces import MAX_ITEMS, Piece, Remark, Tag, Words
from engine.records.record import Skipped
from engine.records.text import fold
from engine.rules import Side

_DECORATION = re.compile(r"[-=_~*#+|:>,;\"`\s]{3,}+|[>,;\"\s]++|```\w++|--")
_MARGIN = re.compile(r"(?:>\s*+)*+(?:[•◦▪·]\s*+|\*\s++(?=\S))?(?:(?:moves|coups)\s*+(?::\s*+|$))?")
_DASH_BULLET = re.compile(r"-\s++")
_NUMBER = r"[(#]?[0-9]{1,3}+(?![0-9])(?:\.0)?[\s.…):,;|\"-]*+"
_OPENS_MOVES = re.compile(rf"[-\s.…,;|\"'`]*+(?:{_NUMBER})?(?:{HOLE}|{PASSING}|$)")
_NOTE_MARK = re.compile(r"(?:#++(?![0-9])|//|%)\s*+")
_PROSE = re.compile(
    r"[a-z]{4}|\b(?:[a-z]{3}|vs?)\b|[^\W\d_a-z]{2}"  # A word, in any script,
    r"|[0-9]{4}|[0-9][-/.][0-9]{1,2}[-/.][0-9]"  # or a date.
)
_LIKE_A_MOVE = re.compile(rf"(?<![a-z]{{2}}){HOLE}|\b[a-h][0-9]\b|^1\s*+[.)]")
_NUMBERED_MOVE = re.compile(rf"\b1[.)]\s*+{HOLE}")


@dataclass
class Layout:
    tags: list[Tag] = field(default_factory=list)
    body: list[Written | Number | Remark] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def lay_out(pieces: Iterable[Piece]) -> Layout:
    layout = Layout()
    titles, rest = _split_titles(_without_margins(pieces), layout.skipped)
    moved = closed = False
    for count, item in enumerate(_tokenised(rest), start=1):
        if count > MAX_ITEMS:
            raise RecordError(Problem.TOO_LONG, item.line)
        if isinstance(item, Tag):
            if moved and any(_clash(tag, item) for tag in layout.tags[:1]):
                raise RecordError(Problem.SEVERAL_GAMES, item.line, f"[{item.name} …]")
            layout.tags.append(item)
            closed = moved
        elif isinstance(item, Verdict):
            layout.verdicts.append(item)
            closed = moved
        elif closed and not isinstance(item, Remark):
            raise RecordError(Problem.SEVERAL_GAMES, item.line, item.text)
        else:
            layout.body.append(item)
            moved = moved or isinstance(item, Written)
    _check_titles(titles, layout)
    _check_lone_number(layout)
    if not (moved or layout.tags):
        raise RecordError(Problem.EMPTY)
    return layout


def holds_moves(piece: Piece) -> bool:
    if not isinstance(piece, Words) or not re.search(HOLE, folded := fold(piece.text)):
        return False
    margin = _MARGIN.match(folded)
    return not _may_be_title(folded[margin.end() if margin else 0 :])


def is_title(piece: Piece) -> bool:
    """Return whether the fragment is a line of text that can be neither moves nor a result."""
    if not isinstance(piece, Words) or _LIKE_A_MOVE.search(folded := fold(piece.text)):
        return False
    if _DECORATION.fullmatch(folded):
        return True
    try:
        list(tokens(piece.text, piece.line))
    except RecordError:
        return _may_be_title(folded)
    return False


def _clash(first: Tag, later: Tag) -> bool:
    """Return whether `later` starts another game by repeating the first tag. Result may repeat."""
    return first.name == later.name != "Result"


def _without_margins(pieces: Iterable[Piece]) -> Iterator[Piece]:
    # A leading dash may belong to a wrapped step. It is a bullet only if the first move had one.
    dashes_are_bullets = None
    for piece in pieces:
        if not isinstance(piece, Words):
            yield piece
            continue
        folded = fold(piece.text)
        if _DECORATION.fullmatch(folded):
            continue
        start = margin.end() if (margin := _MARGIN.match(folded)) else 0
        bullet = _DASH_BULLET.match(folded, start)
        if dashes_are_bullets is None and folded[start:] and _OPENS_MOVES.match(folded, start):
            dashes_are_bullets = bool(bullet)
        if text := piece.text[bullet.end() if bullet and dashes_are_bullets else start :]:
            yield piece._replace(text=text)


def _split_titles(
    pieces: Iterable[Piece], skipped: list[Skipped]
) -> tuple[list[Words], list[Piece]]:
    titles: list[Words] = []
    rest: list[Piece] = []
    in_moves = False
    for piece in pieces:
        if isinstance(piece, Words):
            folded = fold(piece.text)
            in_moves = in_moves or piece.side is not None or not _may_be_title(folded)
            if not in_moves or _is_note(folded):
                skipped.append(Skipped(piece.line, piece.text))
                if not in_moves:
                    titles.append(piece)
                continue
            if _NOTE_MARK.match(folded) and re.search(HOLE, folded):
                # These may be commented-out moves or a heading with moves in it, so do not guess.
                raise RecordError(Problem.NOT_A_MOVE, piece.line, piece.text)
        rest.append(piece)
    return titles, rest


def _may_be_title(folded: str) -> bool:
    if _OPENS_MOVES.match(folded) or _NUMBERED_MOVE.search(folded):
        return False
    return bool(_PROSE.search(folded)) or not any(c.isalnum() or c == "*" for c in folded)


def _is_note(folded: str) -> bool:
    mark = _NOTE_MARK.match(folded)
    return bool(mark and _may_be_title(folded[mark.end() :]))


def _check_titles(titles: list[Words], layout: Layout) -> None:
    """Reject a title that may be mistyped moves, unless the moves after it start with number 1."""
    first = next((item for item in layout.body if not isinstance(item, Remark)), None)
    if isinstance(first, Number) and first.value == 1:
        return
    for title in titles:
        folded = fold(title.text)
        under_tags = layout.tags and layout.tags[0].line <= title.line
        if _LIKE_A_MOVE.search(folded) or (under_tags and not _is_note(folded)):
            raise RecordError(Problem.NOT_A_MOVE, title.line, title.text)


def _check_lone_number(layout: Layout) -> None:
    """Reject one bare number among unnumbered moves: it may be a hole that lost its letter."""
    numbers = [item for item in layout.body if isinstance(item, Number)]
    moves = sum(isinstance(item, Written) for item in layout.body)
    if len(numbers) == 1 and moves > 2 and numbers[0].is_bare:
        raise RecordError(Problem.NOT_A_MOVE, numbers[0].line, numbers[0].text)


def _tokenised(pieces: list[Piece]) -> Iterator[Tag | Remark | Written | Number | Verdict]:
    for (are_words, side), run in groupby(pieces, key=_kind_of):
        if are_words:
            for token in _tokens_of([piece for piece in run if isinstance(piece, Words)]):
                yield token._replace(side=side) if isinstance(token, Written) else token
        else:
            yield from (piece for piece in run if not isinstance(piece, Words))


def _kind_of(piece: Piece) -> tuple[bool, Side | None]:
    return (True, piece.side) if isinstance(piece, Words) else (False, None)


def _tokens_of(lines: list[Words]) -> Iterator[Written | Number | Verdict]:
    text = (
        "\n" * (words.line - before.line) + words.text
        for before, words in zip([lines[0], *lines], lines, strict=False)
    )
    return tokens("".join(text), lines[0].line)
