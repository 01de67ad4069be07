"""A term's table for programs, spreadsheets and the projector."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.clubs.table import meetings_of, table_of
from games.clubs.views.shared import find_club, open_meeting, term_in
from games.players.visitors import visitor_of
from games.tournaments.exceptions import NoSuchTournament
from games.tournaments.presenters.screen import NAMES, page_of
from games.tournaments.presenters.spreadsheet import as_text, write_csv
from games.tournaments.presenters.tables import figure
from games.tournaments.views import polls
from games.tournaments.views.shared import as_a_file, number_in
from games.views.options import Priority, ResponseFormat, ViewOptions, heavy
from games.views.shared import NOT_INDEXED, link_to_share, render_unlisted


@ViewOptions(ResponseFormat.JSON, Priority.HEAVY)
@require_safe
def state(request: HttpRequest, club_id: str) -> HttpResponse:
    club = find_club(club_id)
    term = term_in(request, club)
    answer = {
        "id": club.pk,
        "name": club.name,
        "term": term,
        "teacher": club.is_run_by(visitor_of(request).player_id),
        "members": [row._asdict() for row in table_of(club, term)],
        "meetings": list(meetings_of(club, term).values_list("pk", flat=True)),
    }
    return JsonResponse(answer, headers=NOT_INDEXED)


@heavy
@require_safe
def results(request: HttpRequest, club_id: str) -> HttpResponse:
    club = find_club(club_id)
    head = (_("Rank"), _("Name"), _("Points"), _("Games"), _("Meetings"))
    rows = (
        (row.rank, as_text(row.name), figure(row.points), row.played, row.attended)
        for row in table_of(club, term_in(request, club))
    )
    headers = as_a_file(club.name, "csv")
    content_type = "text/csv; charset=utf-8"
    return HttpResponse(write_csv([head, *rows]), content_type=content_type, headers=headers)


@ViewOptions(priority=Priority.HEAVY, needs_visitor=False)
@require_safe
def screen(request: HttpRequest, club_id: str) -> HttpResponse:
    return _render_screen(request, club_id, "clubs/screen.html")


@ViewOptions(ResponseFormat.PARTIAL, Priority.POLL, needs_visitor=False)
@require_safe
def screen_news(request: HttpRequest, club_id: str) -> HttpResponse:
    return _render_screen(request, club_id, "clubs/partials/screen.html")


@ViewOptions(needs_visitor=False)
@require_safe
def meeting_screen(request: HttpRequest, club_id: str) -> HttpResponse:
    return _render_newest_meeting(request, club_id, "tournaments/screen.html")


@ViewOptions(ResponseFormat.PARTIAL, needs_visitor=False)
@require_safe
def meeting_screen_news(request: HttpRequest, club_id: str) -> HttpResponse:
    return _render_newest_meeting(request, club_id, "tournaments/partials/screen.html")


def _render_newest_meeting(request: HttpRequest, club_id: str, template: str) -> HttpResponse:
    """A projector keeps this address from week to week."""
    club = find_club(club_id)
    if (newest := club.newest_meeting()) is None:
        raise NoSuchTournament
    return polls.render_screen(request, newest.pk, template, club.meeting_url)


def _render_screen(request: HttpRequest, club_id: str, template: str) -> HttpResponse:
    club, turn = find_club(club_id), number_in(request.GET, "turn") or 0
    rows, names_page = page_of(table_of(club, club.term), NAMES, turn)
    today = open_meeting(club)
    context = {
        "club": club,
        "rows": rows,
        "names_page": names_page,
        "today": today,
        "link": link_to_share(request, club.meeting_url),
        "join_link": link_to_share(request, reverse("join-by-code")),
    }
    return render_unlisted(request, template, context)
