"""What the engine's consumers can be asked to do: plain data in, plain data out."""

from collections.abc import Callable
from typing import Any

from engine import search
from engine.review import Assessment, Opinion, searches
from engine.rules import Game, Side


def choose_move(rules: str, position: str, moves: list[str], level: str, seed: int) -> str:
    return str(search.choose_move(Game.from_text(rules, position, moves), level, seed))


def best_lines(rules: str, position: str, moves: list[str], count: int) -> list[dict[str, Any]]:
    game = Game.from_text(rules, position, moves)
    return [opinion.encode() for opinion in searches.best_lines(game, count)]


def assess(
    rules: str,
    position: str,
    moves: list[str],
    previous: dict[str, Any] | None,
    plies_in_all: int,
    earlier: list[dict[str, Any]] | None = None,
    winner: int | None = None,
) -> dict[str, Any]:
    """A game's last position comes with all its moves, the `earlier` answers and any `winner`.

    Its answer then has `revised`: pairs of a ply and the answer to keep for it instead.
    """
    game = Game.from_text(rules, position, moves)
    last = searches.assess(game, Opinion.decode(previous) if previous else None, plies_in_all)
    if earlier is None:
        return last.encode()
    assessments = [*map(Assessment.decode, earlier), last]
    side = None if winner is None else Side(winner)
    revised = searches.explain_turning_point(game, assessments, side)
    return last.encode() | {"revised": [[ply, each.encode()] for ply, each in revised.items()]}


def sketch(rules: str, position: str, moves: list[str]) -> list[float]:
    return searches.sketch(Game.from_text(rules, position, moves))


TASKS: dict[str, Callable[..., Any]] = {
    "choose-move": choose_move,
    "best-lines": best_lines,
    "assess": assess,
    "sketch": sketch,
}
