"""Our names for the openings. They describe where the pieces stand, and claim no tradition."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from engine.rules import NIGER, PIECES, Game, Position
from engine.rules.symmetry import position_images
from games.storage.snapshot import Snapshot
from games.study.analysis_urls import analysis_url

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# A game's row holds this many of its moves, so a push can name it without reading the history.
NAMED_DROPS = 3

# Each name, with a line to each of its positions. Mirror images and other orders get it too.
NAMES: tuple[tuple["StrOrPromise", tuple[str, ...]], ...] = (
    (_("Wing Opening"), ("b3",)),
    (_("Far Edge Defence"), ("b3 f3", "c3 f3")),
    (_("Leap Attack"), ("b3 f3 d1",)),
    (_("Inner Corner Opening"), ("b2",)),
    (_("Side-by-side Defence"), ("b2 c2", "b3 b2", "c3 b3")),
    (_("Off-centre Opening"), ("c2",)),
    (_("Centre Defence"), ("c2 c3", "b3 c3", "c1 d3", "a2 c3", "a2 d3")),
    (_("Centre Opening"), ("c3",)),
    (_("Off-centre Defence"), ("c3 c2", "b1 c4", "a1 c2")),
    (_("Shared Centre"), ("c3 d3",)),
    (_("Edge Opening"), ("c1", "b1", "a1", "a2", "a3")),
    (_("Far Wing Defence"), ("a3 e3", "b1 e3")),
)


def name_at(position: Position) -> str:
    return str(_names_by_position().get(position, ""))


def name_of(game: Game) -> str:
    """Return the name of the game's last named position, or "" if it has none."""
    positions = game.positions[: NAMED_DROPS + 1] if game.rules == NIGER else ()
    return next(filter(None, map(name_at, reversed(positions))), "")


def game_part(snapshot: Snapshot) -> dict[str, SafeString]:
    """Render the name for a game's page. Later moves cannot change it, so their pushes lack it."""
    game = snapshot.game
    if snapshot.is_full:
        moves = [move.text for move in snapshot.moves[: 2 * PIECES]]
    elif game.ply <= NAMED_DROPS:
        moves = game.recent_moves.split()
    else:
        return {}
    if game.rule_set != NIGER or game.start != str(NIGER.start):
        return {}
    # The link would lead to the book's advice, so it waits for the end of the game.
    url = analysis_url(NIGER, game.start, moves, "openings", ply=NAMED_DROPS) if game.result else ""
    return {"opening": _rendered(tuple(moves[:NAMED_DROPS]), url, get_language())}


@lru_cache(maxsize=1024)
def _rendered(moves: tuple[str, ...], url: str, language: str) -> SafeString:
    name = name_of(Game.from_text(moves=moves))
    return render_to_string("openings/partials/name.html", {"name": name, "url": url})


@cache
def _names_by_position() -> dict[Position, "StrOrPromise"]:
    return {
        image: name
        for name, lines in NAMES
        for line in lines
        for image in position_images(Game.from_text(moves=line.split()).position)
    }
