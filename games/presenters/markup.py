"""Renders presenters' objects as HTML, with caches and compiled templates to keep moves cheap."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from django.template.loader import get_template
from django.utils import translation
from django.utils.safestring import SafeString, mark_safe

from games import wording
from games.models import Game
from games.presenters import times
from games.presenters.board import Board, Hole
from games.presenters.compiled_template import CompiledTemplate, placeholder
from games.presenters.history import Entry
from games.presenters.seats import Seat


def render(name: str, **context: object) -> SafeString:
    """Render a partial without its indentation, which would be a fifth of each push."""
    lines = get_template(f"partials/{name}.html").render(context).split("\n")
    return mark_safe(" ".join(filter(None, map(str.strip, lines))).replace(" >", ">"))


@lru_cache(maxsize=4096)
def render_cached(name: str, view: object, language: str) -> SafeString:
    """Render and cache a partial for a small frozen object that many games have in common."""
    with translation.override(language):
        return render(name, **{name: view})


def facts(
    game: Game,
    *,
    your_turn: bool,
    title: str,
    last_turn: str,
    story: str,
    waited: int | None,
    is_deserted: bool,
) -> SafeString:
    """Render the hidden element from which the page's scripts read the game's state."""
    template = _facts(
        your_turn, bool(game.result), game.waiting, bool(game.rematch_id), is_deserted
    )
    return template.fill(
        revision=game.revision,
        ply=game.ply,
        title=title,
        last_turn=last_turn,
        story=story,
        ending=game.ending_off_the_board,
        helped="1" * game.helped,
        waited="" if waited is None else waited,
        rematch=game.rematch_id,
    )


def board(view: Board, language: str = "") -> SafeString:
    """Render a playable board. A diagram uses `holes` alone."""
    language = language or translation.get_language()
    return _board(view.idle, language).fill(
        position=view.position,
        version=view.version,
        last_move=view.last_move,
        moves=view.choices.moves,
        victims=view.choices.victims,
        refusals=view.choices.refusals,
        holes=holes(view.holes, True, language),
    )


def holes(views: Iterable[Hole], playable: bool, language: str) -> SafeString:
    return SafeString("".join([_hole(hole, playable, language) for hole in views]))


def moves(kept: int, entries: Iterable[Entry]) -> SafeString:
    items = [_move(bool(entry.rows)).fill(**vars(entry)) for entry in entries]
    return _moves().fill(kept=kept, entries=SafeString("".join(items)))


def seat(view: Seat, language: str) -> SafeString:
    left = view.clock_ms or 0
    shape = replace(view, name=placeholder("name"), clock_ms=None if view.clock_ms is None else 0)
    face = times.format_span("left", left) if view.is_slow else times.clock_face(left)
    return _seat(shape, language).fill(name=view.name, ms=left, face=face)


def _placeholders(*names: str) -> dict[str, str]:
    return {name: placeholder(name) for name in names}


@lru_cache
def _facts(
    your_turn: bool, is_over: bool, is_waiting: bool, has_rematch: bool, is_deserted: bool
) -> CompiledTemplate:
    placeholders = _placeholders(
        "revision",
        "ply",
        "title",
        "last_turn",
        "story",
        "ending",
        "helped",
        "waited",
        *["rematch"] * has_rematch,
    )
    return CompiledTemplate(
        render(
            "facts",
            your_turn=your_turn,
            is_over=is_over,
            is_waiting=is_waiting,
            is_deserted=is_deserted,
            **placeholders,
        )
    )


@lru_cache
def _board(idle: str, language: str) -> CompiledTemplate:
    view = {
        "idle": idle,
        "choices": _placeholders("moves", "victims", "refusals"),
        **_placeholders("position", "version", "last_move", "holes"),
    }
    with translation.override(language):
        return CompiledTemplate(render("board", board=view))


@lru_cache(maxsize=8192)
def _hole(hole: Hole, playable: bool, language: str) -> SafeString:
    words = [hole.name, wording.PIECES[hole.piece], *[wording.BARRED] * ("barred" in hole.marks)]
    with translation.override(language):
        return render("hole", hole=hole, playable=playable, label=", ".join(map(str, words)))


@lru_cache
def _move(has_rows: bool) -> CompiledTemplate:
    return CompiledTemplate(
        render("move", **_placeholders("text", "position", *["rows"] * has_rows))
    )


@lru_cache
def _moves() -> CompiledTemplate:
    return CompiledTemplate(render("moves", **_placeholders("kept", "entries")))


@lru_cache(maxsize=4096)
def _seat(shape: Seat, language: str) -> CompiledTemplate:
    with translation.override(language):
        return CompiledTemplate(render("seat", seat=shape, **_placeholders("ms", "face")))
