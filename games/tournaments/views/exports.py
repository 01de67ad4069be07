"""A tournament for programs and spreadsheets."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from games.access import limits
from games.access.visitors import visitor_of
from games.tournaments.models import Tournament
from games.tournaments.presenters import exports
from games.tournaments.views.shared import NOT_INDEXED, fresh_sheet
from games.views.manners import answers_with_json


@answers_with_json
@require_safe
def state(request: HttpRequest, tournament_id: str) -> HttpResponse:
    facts = exports.present_state(fresh_sheet(tournament_id), visitor_of(request).player_id)
    return JsonResponse(facts, headers=NOT_INDEXED)


@require_safe
def results(request: HttpRequest, tournament_id: str) -> HttpResponse:
    sheet = fresh_sheet(tournament_id)
    return _download(sheet.tournament, exports.present_csv(sheet), "csv", "text/csv")


@require_safe
def records(request: HttpRequest, tournament_id: str) -> HttpResponse:
    limits.spend(request, limits.DOWNLOADS)
    sheet = fresh_sheet(tournament_id)
    text = "\n".join(exports.present_records(sheet))
    return _download(sheet.tournament, text.encode(), "txt", "text/plain")


def _download(tournament: Tournament, content: bytes, suffix: str, kind: str) -> HttpResponse:
    name = f"{slugify(tournament.name, allow_unicode=True) or 'dara'}.{suffix}"
    headers = {**NOT_INDEXED, "Content-Disposition": content_disposition_header(True, name) or ""}
    return HttpResponse(content, content_type=f"{kind}; charset=utf-8", headers=headers)
