"""A tournament's own page, and those of its players and results."""

from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.exceptions import Refusal
from games.players.visitors import visitor_of
from games.tournaments import calls
from games.tournaments.presenters import tables, words
from games.tournaments.presenters.cross_table import page_of_rounds, pages_near, present_cross_table
from games.tournaments.presenters.personal import present_call, present_news
from games.tournaments.presenters.setup import present_pauses
from games.tournaments.services import cleanup, entries
from games.tournaments.state import TournamentState
from games.tournaments.views.shared import current_state
from games.views.options import heavy
from games.views.shared import link_to_share, player_of


@require_safe
@ensure_csrf_cookie
def page(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return render_tournament(request, tournament_id)


def render_tournament(
    request: HttpRequest, tournament_id: str, refusal: Refusal | None = None
) -> HttpResponse:
    state = current_state(tournament_id)
    tournament, news = state.tournament, present_news(state, visitor_of(request).player_id)
    player = None if (entrant := news["entrant"]) else player_of(request)
    if entrant or news["is_host"]:
        cleanup.note_view(tournament)
    call = present_call(state, entrant)
    calls.note(request.session, begins=call.get("sequel", "") if call["over"] else tournament.pk)
    context = {
        **news,
        "other_calls": [each for each in calls.calls_of(request.session) if each != tournament.pk],
        "terms": words.terms_of(tournament),
        "link": link_to_share(request, tournament.get_absolute_url()),
        "join_link": link_to_share(request, reverse("join-by-code")),
        "pauses": present_pauses(str(tournament.pause_seconds)),
        "nickname": request.POST.get("nickname", player.nickname if player else ""),
    }
    return _render(request, "page", state, context, refusal)


@require_safe
def player(request: HttpRequest, tournament_id: str, entrant_id: int) -> HttpResponse:
    return render_player(request, tournament_id, entrant_id)


def render_player(
    request: HttpRequest, tournament_id: str, entrant_id: int, refusal: Refusal | None = None
) -> HttpResponse:
    state = current_state(tournament_id)
    if (entrant := state.entrants.get(entrant_id)) is None:
        if refusal:
            return render_tournament(request, tournament_id, refusal)
        return redirect(state.tournament)  # They withdrew before they were paired.
    row = state.row_of.get(entrant_id)
    pairings = (pairing for each in state.rounds for pairing in each.pairings_of(entrant_id))
    is_host = state.tournament.is_hosted_by(visitor_of(request).player_id)
    has_code = (
        is_host and entries.holders_of_codes().filter(pk=entrant_id, code=entrant.code).exists()
    )
    context = {
        "entrant": entrant,
        "place": row and tables.present_place(state, row),
        "boards": tables.present_boards(state, pairings),
        "is_host": is_host,
        "code_link": has_code and link_to_share(request, reverse("code", args=[entrant.code])),
        "join_link": link_to_share(request, reverse("join-by-code")),
        "nickname": request.POST.get("nickname", entrant.name),
    }
    return _render(request, "player", state, context, refusal)


@require_safe
def result(request: HttpRequest, tournament_id: str, pairing_id: int) -> HttpResponse:
    state = current_state(tournament_id)
    if not state.tournament.is_hosted_by(visitor_of(request).player_id):
        return redirect(state.tournament)
    pairing = next(
        (each for each in state.pairings if each.id == pairing_id and each.white_id), None
    )
    if pairing is None:
        raise Http404
    return _render(
        request,
        "result",
        state,
        {"pairing": pairing, "board": tables.present_board(state, pairing)},
    )


@heavy
@require_safe
def cross_table(request: HttpRequest, tournament_id: str) -> HttpResponse:
    state = current_state(tournament_id)
    rounds = page_of_rounds(state, request.GET.get("page"))
    context = {
        "rows": present_cross_table(state, rounds),
        "page": rounds,
        "pages": pages_near(rounds),
        "terms": [*words.terms_of(state.tournament), *words.progress_of(state)],
        "tiebreak": words.tiebreak_name(state.tournament),
    }
    return _render(request, "cross_table", state, context)


def _render(
    request: HttpRequest,
    name: str,
    state: TournamentState,
    context: dict[str, Any],
    refusal: Refusal | None = None,
) -> HttpResponse:
    tournament = state.tournament
    context |= {"tournament": tournament, "url": tournament.get_absolute_url(), "refusal": refusal}
    status = refusal.status if refusal else HTTPStatus.OK
    response = render(request, f"tournaments/{name}.html", context, status=status)
    response["X-Robots-Tag"] = "noindex"
    return response
