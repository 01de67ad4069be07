"""The puzzles and their proven answers, as plain data. `engine.lab.puzzles` generates them."""

from engine.puzzles.collection import SHIPPED, read_puzzles, shipped_puzzles, write_puzzle
from engine.puzzles.puzzle import (
    Aim,
    Answers,
    Branch,
    Goal,
    Grade,
    Puzzle,
    Theme,
    canonical_form,
    puzzle_id,
)

__all__ = [
    "SHIPPED",
    "Aim",
    "Answers",
    "Branch",
    "Goal",
    "Grade",
    "Puzzle",
    "Theme",
    "canonical_form",
    "puzzle_id",
    "read_puzzles",
    "shipped_puzzles",
    "write_puzzle",
]
