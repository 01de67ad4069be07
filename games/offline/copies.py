"""Serialises a game for a device's storage."""

from typing import Any

from engine.rules import Side
from games.models import Game, Kind
from games.presenters.seats import name_of


def copy_of(game: Game) -> dict[str, Any]:
    moves = list(game.moves.values_list("text", "black_ms", "white_ms"))
    times = [*(move[1:] for move in moves), (game.black_ms, game.white_ms)]
    return {
        "id": game.id,
        "revision": game.revision,
        "version": game.version,
        "opponent": game.level or Kind.LOCAL,
        "colour": "" if game.kind == Kind.LOCAL else "black" if game.black_id else "white",
        "keepsColour": game.keeps_colour,
        "rules": game.rule_set.as_chosen(),
        "start": game.start,
        "moves": [move[0] for move in moves],
        "position": game.position,
        "ending": game.ending_off_the_board,
        "isOver": bool(game.result),
        "result": game.result,
        "helped": game.helped,
        "match": _match_of(game) if game.match_target else None,
        "clock": str(game.time_control or ""),
        "times": times if game.time_control else [],
        "began": int(game.created_at.timestamp() * 1000),
    }


def _match_of(game: Game) -> dict[str, Any]:
    return {
        "names": [name_of(game, side) for side in Side],
        "points": [f"{points:g}/{game.match_target}" for points in game.series_points()],
        "target": game.match_target,
        "earlier": [game.black_points, game.white_points],
        "numbers": "2,1" if game.black_name == "2" else "1,2",
        "hasMovedOn": bool(game.rematch_id),
    }
