"""Reading and writing a puzzle file, which has one JSON object per line."""

import json
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from engine.puzzles.puzzle import Aim, Answers, Branch, Goal, Grade, Puzzle, Theme
from engine.rules import Move, parse_position

SHIPPED = Path(__file__).with_name("puzzles.jsonl")

_move = cache(Move.parse)  # The file repeats the same few hundred moves.


@cache
def shipped_puzzles() -> Mapping[str, Puzzle]:
    """Return the puzzles by ID, oldest first."""
    return {puzzle.id: puzzle for puzzle in read_puzzles(SHIPPED)}


def read_puzzles(path: Path) -> list[Puzzle]:
    puzzles = []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        try:
            puzzles.append(_read_puzzle(json.loads(line)))
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise ValueError(f"{path}, line {number}, is not a puzzle: {error}") from None
    return puzzles


def write_puzzle(puzzle: Puzzle) -> str:
    fields = {
        "id": puzzle.id,
        "position": str(puzzle.position),
        "theme": puzzle.theme,
        "grade": puzzle.grade,
        "aim": puzzle.aim,
        "answers": _write_answers(puzzle.answers),
    }
    return json.dumps(fields, separators=(",", ":")) + "\n"


def _read_puzzle(fields: Any) -> Puzzle:
    goal, moves, captures = fields["aim"]
    puzzle = Puzzle(
        parse_position(fields["position"]),
        Theme(fields["theme"]),
        Grade(fields["grade"]),
        Aim(Goal(goal), moves, captures),
        _read_answers(fields["answers"]),
    )
    if puzzle.id != fields["id"]:
        raise ValueError("its id is not that of its position")
    return puzzle


def _read_answers(fields: Any) -> Answers:
    right: dict[Move, Branch | None] = dict.fromkeys(map(_move, fields.get("ends", "").split()))
    for move, (reply, answers) in fields.get("goes_on", {}).items():
        right[_move(move)] = Branch(_move(reply), _read_answers(answers))
    refuted = fields.get("refuted_by", {}).items()
    return Answers(
        right, {_move(move): _move(reply) for reply, moves in refuted for move in moves.split()}
    )


def _write_answers(answers: Answers) -> dict[str, object]:
    refuted = defaultdict(list)
    for move, reply in answers.refutations.items():
        refuted[str(reply)].append(str(move))
    fields = {
        "ends": " ".join(str(move) for move, branch in answers.right.items() if not branch),
        "goes_on": {
            str(move): [str(branch.reply), _write_answers(branch.answers)]
            for move, branch in answers.right.items()
            if branch
        },
        "refuted_by": {reply: " ".join(moves) for reply, moves in refuted.items()},
    }
    return {name: value for name, value in fields.items() if value}
