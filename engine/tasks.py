"""What the engine's consumers can be asked to do: plain data in, plain data out."""

from collections.abc import Callable
from typing import Any

from engine import search
from engine.rules import Game


def choose_move(rules: str, position: str, moves: list[str], level: str, seed: int) -> str:
    return str(search.choose_move(Game.from_text(rules, position, moves), level, seed))


TASKS: dict[str, Callable[..., Any]] = {"choose-move": choose_move}
