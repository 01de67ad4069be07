"""What templates need of clubs."""

from django import template
from django.http import HttpRequest

from games.clubs.models import Club
from games.players.visitors import visitor_of
from games.presenters.seats import format_points

register = template.Library()

LISTED = 100

register.filter("points", format_points)


@register.simple_tag
def clubs_of(request: HttpRequest) -> list[Club]:
    """Return the clubs that the visitor teaches."""
    if (player_id := visitor_of(request).player_id) is None:
        return []
    return list(Club.objects.filter(teachers__player=player_id).order_by("-updated_at")[:LISTED])
