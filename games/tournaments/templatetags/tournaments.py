"""What other pages say of tournaments."""

from django import template
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.models import Game
from games.players.visitors import visitor_of
from games.presenters.times import clock_face
from games.tournaments import codes
from games.tournaments.models import Entrant, Pairing, Standing, Tournament

register = template.Library()

LISTED = 100

register.filter(codes.spaced)
register.filter(clock_face)


@register.simple_tag
def tournaments_of(request: HttpRequest) -> list[Tournament]:
    """Return those that the visitor hosts or plays in, the unfinished first."""
    if (player_id := visitor_of(request).player_id) is None:
        return []
    entered = Entrant.objects.filter(player=player_id).exclude(standing=Standing.REMOVED)
    hosted = Tournament.objects.filter(host=player_id).values("pk")
    theirs = Tournament.objects.filter(pk__in=hosted.union(entered.order_by().values("tournament")))
    return sorted(theirs.order_by("-updated_at")[:LISTED], key=lambda each: each.is_finished)


@register.filter
def without_scheme(url: str) -> str:
    return url.partition("://")[2]


@register.simple_tag
def place_in_tournament(game: Game) -> str:
    """Name the game's round, and which of a pairing's two games it is."""
    found = Pairing.objects.filter(game=game).values_list("round", "leg", "tournament__games")
    for number, leg, games in found:
        text = _("Round {number}") if games == 1 else _("Round {number}, game {leg} of 2")
        return text.format(number=number, leg=leg)
    return ""
