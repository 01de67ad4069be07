"""The tasks that engine consumers run. Their arguments and results are JSON-serialisable."""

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
    """Assess one position of a game that is being reviewed.

    For the last position, the caller passes all the game's moves, the `earlier` results and the
    `winner`, if any. The result then has a `revised` key: pairs of a ply and the assessment that
    replaces the stored one.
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
