"""What the projector keeps asking, and waiting pages too while they have no socket."""

from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe

from games import validation
from games.players import visitors
from games.tournaments import calls
from games.tournaments.exceptions import NoSuchTournament
from games.tournaments.presenters.personal import present_call, present_news
from games.tournaments.presenters.screen import present_screen
from games.tournaments.state import find_state, find_tournament, state_of
from games.tournaments.views.shared import number_in
from games.views.options import Priority, ResponseFormat, ViewOptions
from games.views.shared import NOT_INDEXED, link_to_share, render_unlisted


@ViewOptions(ResponseFormat.PARTIAL, Priority.POLL, needs_visitor=False)
@require_safe
def news(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = find_tournament(tournament_id)
    if request.GET.get("edition") == tournament.cache_key:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    validation.check_cookie(request)
    visitor = visitors.from_cookie(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    context = present_news(state_of(tournament), visitor.player_id)
    return HttpResponse(
        render_to_string("tournaments/partials/news.html", context), headers=NOT_INDEXED
    )


@ViewOptions(ResponseFormat.JSON, Priority.POLL)
@require_safe
def call(request: HttpRequest, tournament_id: str) -> HttpResponse:
    try:
        state = find_state(tournament_id)
        answer = present_call(state, state.entrant_of(visitors.visitor_of(request).player_id))
    except NoSuchTournament:
        answer = {"game": None, "over": True}
    if answer["over"]:
        calls.note(request.session, ends=tournament_id, begins=answer.get("sequel", ""))
    return JsonResponse(answer)


@ViewOptions(needs_visitor=False)
@require_safe
def screen(request: HttpRequest, tournament_id: str) -> HttpResponse:
    newest = find_tournament(tournament_id)
    while newest.sequel:  # A projector's bookmark leads to whatever Play again has made since.
        newest = newest.sequel
    if newest.pk != tournament_id:
        return redirect("tournament-screen", newest.pk)
    return render_screen(request, tournament_id, "tournaments/screen.html")


# It has a page's priority, not a poll's, since the whole room is watching.
@ViewOptions(ResponseFormat.PARTIAL, needs_visitor=False)
@require_safe
def screen_news(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return render_screen(request, tournament_id, "tournaments/partials/screen.html")


def render_screen(
    request: HttpRequest, tournament_id: str, template: str, url: str = ""
) -> HttpResponse:
    state = find_state(tournament_id)
    context = {
        **present_screen(state, number_in(request.GET, "turn") or 0),
        "url": (url := url or state.tournament.get_absolute_url()),
        "link": link_to_share(request, url),
        "join_link": link_to_share(request, reverse("join-by-code")),
    }
    return render_unlisted(request, template, context)
