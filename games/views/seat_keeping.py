"""Offering a private link to a player whose seat hangs on one cookie for long, or in a chat app."""

from django.http import HttpRequest

from games.access import browsers
from games.models import Game, Player

_KEY = "joined"


def offer_if_fragile(request: HttpRequest, game: Game, player: Player) -> None:
    is_fragile = game.days or browsers.is_inside_an_app(request.headers.get("User-Agent", ""))
    if is_fragile and game.is_friendly and not player.links.exists():
        request.session[_KEY] = game.id


def is_offered(request: HttpRequest, game: Game) -> bool:
    """True only once."""
    return request.session.get(_KEY) == game.id and bool(request.session.pop(_KEY))
