"""A club's page, its members' pages, and the page on which teachers manage it."""

from datetime import datetime
from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from games.clubs.models import Club, Member
from games.clubs.table import meetings_of, table_of
from games.clubs.views.shared import find_club, open_meeting, term_in
from games.exceptions import Refusal
from games.players.visitors import visitor_of
from games.tournaments.models import Pairing
from games.tournaments.presenters.words import SCORES
from games.views.options import heavy
from games.views.shared import link_to_share, render_unlisted

GAMES_ON_A_PAGE = 50


class ListedGame(NamedTuple):
    meeting_id: str
    date: datetime
    round: int
    black: str
    white: str
    score: str
    game: str | None  # Only if it has moves to review.


@heavy
@require_safe
def page(request: HttpRequest, club_id: str) -> HttpResponse:
    club = find_club(club_id)
    term = term_in(request, club)
    context = {
        "club": club,
        "term": term,
        "terms": range(1, club.term + 1),
        "is_teacher": club.is_run_by(visitor_of(request).player_id),
        "today": open_meeting(club),
        "rows": table_of(club, term),
        "meetings": meetings_of(club, term).reverse().values("pk", "name", "status", "created_at"),
    }
    return render_unlisted(request, "clubs/page.html", context)


@require_safe
def meeting(request: HttpRequest, club_id: str) -> HttpResponse:
    """This is the link that pupils keep. Between meetings it leads to the table."""
    club = find_club(club_id)
    return redirect(open_meeting(club) or club)


@require_safe
def manage(request: HttpRequest, club_id: str) -> HttpResponse:
    return render_manage(request, find_club(club_id))


def render_manage(request: HttpRequest, club: Club, refusal: Refusal | None = None) -> HttpResponse:
    player_id = visitor_of(request).player_id
    if not club.is_run_by(player_id):
        if refusal:
            raise refusal
        return redirect(club)
    context = {
        "club": club,
        "members": club.members_by_name(),
        "roster": request.POST.get("roster", ""),
        "name": request.POST.get("name", club.name),
    }
    return render_unlisted(request, "clubs/manage.html", context, refusal)


@require_safe
def teachers(request: HttpRequest, club_id: str) -> HttpResponse:
    club, player_id = find_club(club_id), visitor_of(request).player_id
    if not club.is_run_by(player_id):
        return redirect(club)
    url, token = club.get_absolute_url(), club.live_invitation
    context = {
        "club": club,
        "others": club.teachers.exclude(player=player_id or 0),
        "link": token and link_to_share(request, f"{url}/teach?token={token}"),
    }
    return render_unlisted(request, "clubs/teachers.html", context)


@heavy
@require_safe
def member(request: HttpRequest, club_id: str, member_id: int) -> HttpResponse:
    club = find_club(club_id)
    found = club.members.filter(pk=member_id).first()
    return render_member(request, club, found) if found else redirect(club)


def render_member(
    request: HttpRequest, club: Club, member: Member, refusal: Refusal | None = None
) -> HttpResponse:
    term, entrants = term_in(request, club), member.entrants.values("pk")
    theirs = Pairing.objects.filter(Q(black__in=entrants) | Q(white__in=entrants))
    ended = theirs.filter(tournament__term=term, white__isnull=False).exclude(played="")
    columns = ("tournament", "tournament__created_at", "round", "black__name", "white__name")
    rows = ended.order_by("-pk").values_list(*columns, "played", "corrected", "game", "game__ply")
    shown = Paginator(rows, GAMES_ON_A_PAGE).get_page(request.GET.get("page"))
    is_teacher = club.is_run_by(visitor_of(request).player_id)
    context = {
        "club": club,
        "term": term,
        "member": member,
        "row": next((row for row in table_of(club, term) if row.id == member.pk), None),
        "page": shown,
        "games": [
            ListedGame._make((*names, SCORES[corrected or played], game if ply else None))
            for *names, played, corrected, game, ply in shown
        ],
        "is_teacher": is_teacher,
        "others": [each for each in club.members_by_name() if each != member] if is_teacher else [],
        "nickname": request.POST.get("nickname", member.name),
    }
    return render_unlisted(request, "clubs/member.html", context, refusal)
