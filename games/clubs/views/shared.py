"""What several of a club's views need."""

from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.clubs.exceptions import NoSuchClub
from games.clubs.models import Club
from games.exceptions import Refusal
from games.tournaments.models import Status, Tournament
from games.tournaments.views.shared import number_in


def find_club(club_id: str) -> Club:
    if club := Club.objects.filter(pk=club_id).first():
        return club
    raise NoSuchClub


def term_in(request: HttpRequest, club: Club) -> int:
    if (term := number_in(request.GET, "term") or club.term) > club.term:
        raise Http404
    return term


def open_meeting(club: Club) -> Tournament | None:
    """Return the newest meeting, if it has not finished."""
    newest = club.newest_meeting()
    return newest if newest and newest.status != Status.FINISHED else None


def render_page(
    request: HttpRequest, name: str, context: dict[str, Any], refusal: Refusal | None = None
) -> HttpResponse:
    status = refusal.status if refusal else HTTPStatus.OK
    response = render(request, f"clubs/{name}.html", {**context, "refusal": refusal}, status=status)
    response["X-Robots-Tag"] = "noindex"
    return response
