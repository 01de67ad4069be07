"""The view that imports a record, pasted or uploaded."""

from contextlib import suppress
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods

from engine.records import Problem, RecordError, read_record
from engine.records.splitting import Section, split_games
from engine.records.text import decode
from games.exceptions import Invalid, Refusal
from games.models import Game
from games.players import rate_limits, visitors
from games.study.imports import import_game, source_fields
from games.study.presenters.records import describe_problem, present_section
from games.views.options import ViewOptions

MAX_UPLOAD = 1_000_000
MAX_GAMES = 2000
MAX_LINES = 30_000


@ViewOptions(checks_own_form=True)
@require_http_methods(["GET", "HEAD", "POST"])
@ensure_csrf_cookie
def page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _form(request)
    pasted, files = request.POST.get("record", ""), request.FILES.getlist("file")
    data = files[0].read(MAX_UPLOAD + 1) if files else pasted

    def refused(problem: str, status: HTTPStatus, line: int | None = None) -> HttpResponse:
        return _form(request, pasted or _editable(data), problem, status, line)

    try:
        rate_limits.consume(request, rate_limits.IMPORTS)
        if len(files) + bool(pasted.strip()) > 1:
            raise Invalid(_("Import one record at a time: either pasted text or one file."))
        if len(sections := _sections(data)) > 1:
            return render(request, "study/choose.html", {"games": map(present_section, sections)})
        return redirect("review", _import(request, data).id)
    except Refusal as refusal:
        return refused(str(refusal), refusal.status)
    except RecordError as error:
        too_large = error.problem is Problem.TOO_LARGE
        status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE if too_large else Invalid.status
        return refused(describe_problem(error), status, error.line)


def _sections(data: bytes | str) -> list[Section]:
    """Split a file into games without replaying them, so that a long file is cheap to list."""
    sections, lines = [], 0
    for section in split_games(decode(data, MAX_UPLOAD)):
        sections.append(section)
        lines += len(section.fragments)
        if len(sections) > MAX_GAMES or lines > MAX_LINES:
            raise Invalid(_("A file holds at most 2,000 games and 30,000 lines. Split it in two."))
    return sections


def _import(request: HttpRequest, data: bytes | str) -> Game:
    record = read_record(data)
    if not record.game.moves:
        raise Invalid(_("This record has no moves. To look at a position, use the analysis board."))
    fields = source_fields(record, sent=len(data if isinstance(data, bytes) else data.encode()))
    rate_limits.IMPORTED_BYTES.consume(
        rate_limits.rate_key_of(request), fields.size_with(len(record.game.moves))
    )
    return import_game(visitors.get_or_create_player(request), record, fields)


def _editable(data: bytes | str) -> str:
    """Return a rejected file's text for the form, where the user can correct it."""
    with suppress(RecordError):
        return decode(data)
    return ""


def _form(
    request: HttpRequest,
    text: str = "",
    problem: str = "",
    status: HTTPStatus = HTTPStatus.OK,
    line: int | None = None,
) -> HttpResponse:
    context = {
        "text": text,
        "problem": problem,
        "line": str(line or ""),
        "limit": str(MAX_UPLOAD),
        "too_large": describe_problem(RecordError(Problem.TOO_LARGE)),
    }
    return render(request, "study/import.html", context, status=status)
