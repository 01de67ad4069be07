"""Sequels: the moves that follow a refutation's first reply. They are stored in a second file."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from engine.puzzles.collection import SHIPPED
from engine.rules import Move

Line = tuple[Move, ...]
Sequels = Mapping[Line, Line]
"""Maps the solver's moves, ending with the wrong one, to both sides' moves after its refutation."""


def sequels_file(puzzles: Path) -> Path:
    return puzzles.with_name(f"{puzzles.stem}-sequels.txt")


def shipped_sequels(puzzle_id: str) -> Sequels:
    return parse_sequels(_shipped()[puzzle_id])


@cache
def _shipped() -> Mapping[str, str]:
    return read_sequels(sequels_file(SHIPPED))


def read_sequels(path: Path) -> dict[str, str]:
    """Return the unparsed sequels by puzzle ID. Few are ever needed, so they are parsed on use."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return {puzzle_id: text for puzzle_id, _, text in (line.partition(" ") for line in lines)}


def parse_sequels(text: str) -> Sequels:
    return {
        (*_read_line(before), wrong): _read_line(sequel)
        for before, sequels in json.loads(text).items()
        for sequel, wrong_moves in sequels.items()
        for wrong in _read_line(wrong_moves)
    }


def write_sequels(puzzle_id: str, sequels: Sequels) -> str:
    turns: defaultdict[str, defaultdict[str, list[Move]]] = defaultdict(lambda: defaultdict(list))
    for (*before, wrong), sequel in sequels.items():
        turns[_write_line(before)][_write_line(sequel)].append(wrong)
    fields = {
        before: {sequel: _write_line(moves) for sequel, moves in turn.items()}
        for before, turn in turns.items()
    }
    return f"{puzzle_id} {json.dumps(fields, separators=(',', ':'))}\n"


def _read_line(text: str) -> Line:
    return tuple(map(Move.parse, text.split()))


def _write_line(moves: Sequence[Move]) -> str:
    return " ".join(map(str, moves))
