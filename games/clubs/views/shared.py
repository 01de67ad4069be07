"""What several of a club's views need."""

from django.http import Http404, HttpRequest

from games.clubs.exceptions import NoSuchClub
from games.clubs.models import Club
from games.tournaments.models import Tournament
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
    return newest if newest and not newest.is_finished else None
