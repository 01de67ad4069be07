"""A tournament for programs and spreadsheets."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.http import require_safe

from games.players import rate_limits
from games.players.visitors import visitor_of
from games.tournaments.presenters import exports
from games.tournaments.presenters.spreadsheet import present_csv
from games.tournaments.views.shared import as_a_file, current_state
from games.views.options import answers_with_json, heavy
from games.views.shared import NOT_INDEXED
from games.views.streaming import streamed


@answers_with_json
@require_safe
def state(request: HttpRequest, tournament_id: str) -> HttpResponseBase:
    state = current_state(tournament_id)
    chunks = exports.present_state(state, visitor_of(request).player_id)
    if state.size > exports.PAIRINGS_IN_A_CHUNK:
        return streamed(request, chunks, "application/json", NOT_INDEXED)
    return HttpResponse(chunks, content_type="application/json", headers=NOT_INDEXED)


@heavy
@require_safe
def results(request: HttpRequest, tournament_id: str) -> HttpResponse:
    state = current_state(tournament_id)
    headers = as_a_file(state.tournament.name, "csv")
    return HttpResponse(present_csv(state), content_type="text/csv; charset=utf-8", headers=headers)


@heavy
@require_safe
def records(request: HttpRequest, tournament_id: str) -> HttpResponseBase:
    rate_limits.consume(request, rate_limits.DOWNLOADS)
    state = current_state(tournament_id)
    headers = as_a_file(state.tournament.name, "txt")
    return streamed(request, exports.present_records(state), "text/plain; charset=utf-8", headers)
