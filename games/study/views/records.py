"""Importing a record, pasted or from a file."""

from contextlib import suppress
from functools import partial
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods

from engine.records import MAX_RECORD_BYTES, Problem, RecordError, read_record
from engine.records.text import decode
from games.access import limits, visitors
from games.refusals import Invalid, Refusal
from games.study.imports import import_game, keep
from games.study.presenters.records import describe_problem
from games.views.manners import Manner


@Manner(checks_own_form=True)
@require_http_methods(["GET", "HEAD", "POST"])
@ensure_csrf_cookie
def page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _form(request)
    pasted, files = request.POST.get("record", ""), request.FILES.getlist("file")
    data = files[0].read(MAX_RECORD_BYTES + 1) if files else pasted
    refused = partial(_form, request, pasted or _editable(data))
    try:
        limits.spend(request, limits.IMPORTS)
        if len(files) + bool(pasted.strip()) > 1:
            raise Invalid(_("Import one record at a time: either pasted text or one file."))
        record = read_record(data)
        kept = keep(record, sent=len(data if isinstance(data, bytes) else data.encode()))
    except Refusal as refusal:
        return refused(str(refusal), refusal.status)
    except RecordError as error:
        too_large = error.problem is Problem.TOO_LARGE
        status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE if too_large else Invalid.status
        return refused(describe_problem(error), status, error.line)
    if not record.game.moves:
        message = _("This record has no moves. To look at a position, use the analysis board.")
        return refused(message, Invalid.status)
    return redirect("review", import_game(visitors.enrol(request), record, kept).id)


def _editable(data: bytes | str) -> str:
    """A refused file's text goes into the box, where it can be mended."""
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
        "limit": str(MAX_RECORD_BYTES),
        "too_large": describe_problem(RecordError(Problem.TOO_LARGE)),
    }
    return render(request, "study/import.html", context, status=status)
