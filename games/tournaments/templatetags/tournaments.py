"""What other pages say of tournaments."""

from django import template
from django.http import HttpRequest
from django.utils.text import Truncator

from games.players.visitors import visitor_of
from games.presenters.times import clock_face
from games.tournaments import codes
from games.tournaments.models import Entrant, Standing, Tournament

register = template.Library()

LISTED = 100
_SHORT_NAME = 12

register.filter(codes.spaced)
register.filter(clock_face)


@register.simple_tag
def tournaments_of(request: HttpRequest) -> list[Tournament]:
    """Those that the visitor hosts or plays in, the unfinished first."""
    if (player_id := visitor_of(request).player_id) is None:
        return []
    entered = Entrant.objects.filter(player=player_id).exclude(standing=Standing.REMOVED)
    hosted = Tournament.objects.filter(host=player_id).values("pk")
    theirs = Tournament.objects.filter(pk__in=hosted.union(entered.order_by().values("tournament")))
    return sorted(theirs.order_by("-updated_at")[:LISTED], key=lambda each: each.is_finished)


@register.filter
def short_name(name: str) -> str:
    """Few letters in large type can be read from the back. A number tells two alike apart."""
    if len(name) <= _SHORT_NAME:
        return name
    first, *others = name.split()
    last = "".join(f" {word}" if word.isdigit() else f" {word[0]}." for word in others[-1:])
    return Truncator(first).chars(max(_SHORT_NAME - len(last), 4)) + last[:4]


@register.filter
def without_scheme(url: str) -> str:
    return url.partition("://")[2]
