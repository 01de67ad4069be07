"""What templates need of clubs."""

from django import template
from django.http import HttpRequest

from games.clubs.models import Club, Teacher
from games.players.visitors import visitor_of
from games.presenters.seats import format_points
from games.tournaments.models import Entrant, Tournament

register = template.Library()

LISTED = 100

register.filter("points", format_points)


@register.simple_tag
def clubs_of(request: HttpRequest) -> list[Club]:
    """Return the clubs that the visitor teaches."""
    if (player_id := visitor_of(request).player_id) is None:
        return []
    return list(Club.objects.filter(teachers__player=player_id).order_by("-updated_at")[:LISTED])


@register.filter
def has_clubs_or_tournaments(request: HttpRequest) -> bool:
    """Most visitors have neither, so the home page asks one query before it lists them."""
    if (player_id := visitor_of(request).player_id) is None:
        return False
    taught = Teacher.objects.filter(player=player_id).order_by().values("player")
    entered = Entrant.objects.filter(player=player_id).order_by().values("player")
    return taught.union(entered, Tournament.objects.filter(host=player_id).values("host")).exists()
