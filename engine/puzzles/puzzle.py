"""What a puzzle is. All are played under the `niger` rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from engine.puzzles.identity import puzzle_id
from engine.rules import NIGER, Game, Move, Position


class Theme(StrEnum):
    CAPTURE = "capture"
    SWING = "swing"
    DEFENCE = "defence"
    VICTIM = "victim"
    BLOCK = "block"
    LAST_DROP = "last-drop"
    DROPS = "drops"
    ENDING = "ending"


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Goal(StrEnum):
    """Winning the game meets any of these, and losing it fails them all."""

    TAKE = "take"  # Take `captures` pieces, and lose none before that.
    HOLD = "hold"  # Lose no piece to the reply to any of the moves.
    WIN = "win"


class Aim(NamedTuple):
    """What the side to move can do in `moves` of its own, against any defence."""

    goal: Goal
    moves: int
    captures: int = 0

    def after(self, move: Move) -> "Aim":
        """What remains to be done."""
        taken = self.goal is Goal.TAKE and move.victim is not None
        return Aim(self.goal, self.moves - 1, self.captures - taken)


class Branch(NamedTuple):
    """The stubbornest reply to a right move, and the solver's next choice."""

    reply: Move
    answers: "Answers"


@dataclass(frozen=True)
class Answers:
    """One of the solver's turns."""

    right: Mapping[Move, Branch | None]
    """Every move that achieves the aim, quickest first. None: it is achieved there and then."""
    refutations: Mapping[Move, Move]
    """The reply that defeats each other move, unless that move has failed by itself."""


@dataclass(frozen=True)
class Puzzle:
    position: Position
    theme: Theme
    grade: Grade
    aim: Aim
    answers: Answers

    @cached_property
    def id(self) -> str:
        return puzzle_id(self.position)

    @property
    def start(self) -> Game:
        return Game(NIGER, (self.position,))

    def main_line(self) -> list[tuple[Game, Answers]]:
        """Each of the solver's turns, when the first right move is always played."""
        game, answers = self.start, self.answers
        turns = [(game, answers)]
        while branch := answers.right[move := next(iter(answers.right))]:
            game, answers = game.push(move).push(branch.reply), branch.answers
            turns.append((game, answers))
        return turns
