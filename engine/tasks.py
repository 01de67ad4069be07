"""What the engine's consumers can be asked to do: plain data in, plain data out."""

from collections.abc import Callable
from typing import Any

from engine import search
from engine.review import Opinion, thinking
from engine.rules import Game


def choose_move(rules: str, position: str, moves: list[str], level: str, seed: int) -> str:
    return str(search.choose_move(Game.from_text(rules, position, moves), level, seed))


def best_lines(rules: str, position: str, moves: list[str], count: int) -> list[dict[str, Any]]:
    game = Game.from_text(rules, position, moves)
    return [opinion.encode() for opinion in thinking.best_lines(game, count)]


def assess(
    rules: str, position: str, moves: list[str], previous: dict[str, Any] | None, plies_in_all: int
) -> dict[str, Any]:
    game = Game.from_text(rules, position, moves)
    earlier = Opinion.decode(previous) if previous else None
    return thinking.assess(game, earlier, plies_in_all).encode()


def sketch(rules: str, position: str, moves: list[str]) -> list[float]:
    return thinking.sketch(Game.from_text(rules, position, moves))


TASKS: dict[str, Callable[..., Any]] = {
    "choose-move": choose_move,
    "best-lines": best_lines,
    "assess": assess,
    "sketch": sketch,
}
