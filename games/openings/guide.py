"""Presents the guide: its points with their boards and the book's figures, and our names."""

from typing import Any

from django.utils.translation import gettext as _

from engine.book import shipped_book
from engine.rules import NIGER, Game, Move
from engine.rules.geometry import HOLE_NAMED
from games.openings.chances import chances_by_drop, good_drops
from games.openings.guide_points import POINTS, Point
from games.openings.names import NAMES
from games.presenters.board import present_board
from games.study.analysis_urls import analysis_url
from games.study.presenters.chances import percent

_MAIN_LINE_PLIES = 4
ANSWERED_DROPS = ("b2", "c2", "b3", "c3", "c1")


def present_guide() -> dict[str, Any]:
    return {
        "points": [_present_point(point) for point in POINTS],
        "names": [(name, lines[0], _explorer_url(lines[0])) for name, lines in NAMES],
    }


def _present_point(point: Point) -> dict[str, Any]:
    game = Game.from_text(moves=point.line.split())
    drop, marked = game.moves[-1], point.marks.split()
    if point.marks_good_answers:
        marked = list(map(str, good_drops(game.position)))
    marks = {"hint-to": sum(1 << HOLE_NAMED[name] for name in marked)}
    caption = _("Drops: {moves}.").format(moves=", ".join(point.line.split()))
    if marked:
        caption += " " + _("Marked: {holes}.").format(holes=", ".join(marked))
    return {
        "title": point.title,
        "text": str(point.text).format(**_figures(game, point.rival)),
        "board": present_board(game.position, NIGER, idle="watching", last_move=drop, marks=marks),
        "caption": caption,
        "url": _explorer_url(point.line),
    }


def _figures(game: Game, rival: str) -> dict[str, object]:
    before, drop = game.rewound(len(game.moves) - 1), game.moves[-1]
    chances = chances_by_drop(before.position)
    figures: dict[str, object] = {
        "drop": drop,
        "chances": percent(chances[drop]),
        "next_chances": percent(max(chances[move] for move in chances if move != drop)),
        "answer": _best_drop(game),
        "main_line": " ".join(map(str, shipped_book().main_line(NIGER.start)[:_MAIN_LINE_PLIES])),
        **{f"to_{first}": _best_drop(Game().push(first)) for first in ANSWERED_DROPS},
    }
    if rival:
        figures |= {
            "rival": rival,
            "rival_chances": percent(chances[Move.parse(rival)]),
            "rival_answers": len(good_drops(before.push(rival).position)),
        }
    return figures


def _best_drop(game: Game) -> Move | None:
    return next(iter(chances_by_drop(game.position)), None)


def _explorer_url(line: str) -> str:
    return analysis_url(NIGER, str(NIGER.start), line.split(), "openings")
