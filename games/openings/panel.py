"""Presents the book's drops for one position, beside the player's own results."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from engine.book import Drop, Entry, Results, shipped_book
from engine.chances import winning_chances
from engine.review import Opinion
from engine.rules import NIGER, Game, Move, Position, Side, play
from engine.rules.symmetry import equivalent_moves
from games.openings import names
from games.openings.own_results import OwnResults, results_through
from games.study.analysis_urls import analysis_url
from games.study.presenters.analysis import heat_map
from games.study.presenters.chances import describe_chances, percent

UNFOLDED_DROPS = 5
SHOWN_PLIES = 6
_SHARE_PER_DIGIT = 0.09  # A digit takes this much of a bar on a phone that is 320 px wide.


def present_panel(game: Game, player_id: int | None) -> dict[str, Any]:
    if game.rules != NIGER:
        return {"standing": _("The book is for the Niger rules only.")}
    position, name = game.position, names.name_of(game)
    if not position.dropping:
        return {"name": name, "standing": _("The drops are over, and so is the book.")}
    book, equivalent = shipped_book(), equivalent_moves(game)
    entry = book.entry(position)
    drops = [drop for drop in entry.drops if drop.move in equivalent] if entry else []
    after = [play(position, drop.move, NIGER) for drop in drops]
    own = results_through(player_id, [position, *after]) if player_id else {}
    context = {"name": name, "own": own.get(position)}
    if not entry:
        return {**context, "standing": _("This position is not in the book.")}
    rows = [
        _present_drop(game, drop, equivalent[drop.move], reached, own.get(reached))
        for drop, reached in zip(drops, after, strict=True)
    ]
    # A drop that the player has met stays in sight, however poor it is.
    folded = [row for row in rows[UNFOLDED_DROPS:] if not row["own"]]
    opinions = _opinions(entry, position.turn)
    return {
        **context,
        "standing": describe_chances(opinions[0]),
        "mover": position.turn.letter,
        "drops": [row for row in rows if row not in folded],
        "other_drops": folded,
        "has_names": name or any(row["name"] for row in rows),
        "map": heat_map(game, opinions, {}),
        "main_line": _main_line_link(game, book.main_line(position)),
        "model_game": _model_game_link(game.start, game.moves, position),
    }


def model_game_url(game: Game) -> str:
    """Return the address of the model game that goes on from `game`, or else of `game` alone."""
    rest = shipped_book().model_game(game.position) if game.rules == NIGER else ()
    # Most of a game lies beyond the book, where only the engine's lines have anything to say.
    return analysis_url(game.rules, str(game.start), (*game.moves, *rest), ply=len(game.moves))


def _present_drop(
    game: Game, drop: Drop, alike: list[Move], reached: Position, own: OwnResults | None
) -> dict[str, Any]:
    return {
        "move": str(drop.move),
        "alike": list(map(str, alike)),
        "worth": _("{percent}%").format(percent=percent(winning_chances(drop.score))),
        "name": names.name_at(reached),
        "line": list(map(str, shipped_book().main_line(reached)[:SHOWN_PLIES])),
        "results": drop.results,
        "bar": _bar(drop.results),
        "own": own,
        "model_game": _model_game_link(game.start, (*game.moves, drop.move), reached),
    }


def _bar(results: Results) -> list[dict[str, object]]:
    parts, start = [], 0.0
    for result, games in results._asdict().items():
        if games:
            share = games / results.games
            label = games if share >= _SHARE_PER_DIGIT * len(str(games)) else ""
            parts.append(
                {"result": result, "start": f"{start:.1%}", "width": f"{share:.1%}", "label": label}
            )
            start += share
    return parts


def _opinions(entry: Entry, side: Side) -> list[Opinion]:
    sign = 1 if side is Side.BLACK else -1
    return [Opinion(winning_chances(sign * drop.score), (drop.move,)) for drop in entry.drops]


def _model_game_link(start: Position, moves: Sequence[Move], reached: Position) -> str:
    """Return a short address that redirects, since thirty whole games would swell the panel."""
    if not shipped_book().model_game(reached):
        return ""
    return analysis_url(NIGER, str(start), moves, "openings-model-game")


def _main_line_link(game: Game, line: Sequence[Move]) -> str:
    """Return an address that has played the first move of `line`, with the rest to step through."""
    if not line:
        return ""
    moves = (*game.moves, *line)
    return analysis_url(game.rules, str(game.start), moves, "openings", ply=len(game.moves) + 1)
