"""Error pages. None touches the database, which may be what has failed."""

from http import HTTPStatus

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.shortcuts import render
from django.urls import is_valid_path
from django.utils.translation import gettext as _

from games.access.screening import Malformed
from games.presenters import partials
from games.refusals import Invalid, NotYours, Refusal, Unavailable
from games.views.manners import Form, manner_of


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    status, is_away = refusal.status, isinstance(refusal, Unavailable)
    if isinstance(refusal, Malformed) and manner_of(request).form is Form.PARTIAL:
        status = Invalid.status  # An action has no status 400.
    response = _answer(request, status, str(refusal), reloads=is_away)
    if is_away:
        response["Retry-After"] = Unavailable.RETRY_AFTER
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    match exception:
        case RequestDataTooBig() | TooManyFieldsSent() | TooManyFilesSent():
            message = _("That is too large: a form holds at most 1 MB, 1,000 fields and 100 files.")
        case MultiPartParserError():
            message = _("The form is malformed.")
        case _:
            message = _("The request was too large or malformed, or this site has another address.")
    return refused(request, Malformed(message))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _answer(request, HTTPStatus.FORBIDDEN, _("That is not yours to do."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _(
        "That request did not come from this site’s own page, or cookies are off. "
        "Allow cookies, reload the page and try again."
    )
    return refused(request, NotYours(message))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.endswith("/") and is_valid_path(page := request.path.rstrip("/")):
        query = request.GET.urlencode()
        return HttpResponseRedirect(f"{page}?{query}" if query else page)
    message = _("There is no page at this address. Check that the link is whole.")
    return _answer(request, HTTPStatus.NOT_FOUND, message)


def server_error(request: HttpRequest) -> HttpResponse:
    message = _("The fault is ours, and your games are saved. Try again in a moment.")
    return _answer(request, HTTPStatus.INTERNAL_SERVER_ERROR, message)


def _answer(
    request: HttpRequest, status: HTTPStatus, message: str, *, reloads: bool = False
) -> HttpResponse:
    match manner_of(request).form:
        case Form.JSON:
            return JsonResponse({"error": message}, status=status)
        case Form.PARTIAL:
            return HttpResponse(partials.ack("", status, message), status=status)
        case Form.PAGE:
            return _page(request, status, message, reloads)


def _page(request: HttpRequest, status: HTTPStatus, message: str, reloads: bool) -> HttpResponse:
    titles = {
        HTTPStatus.NOT_FOUND: _("An empty hole"),
        HTTPStatus.TOO_MANY_REQUESTS: _("Not so fast"),
        HTTPStatus.INTERNAL_SERVER_ERROR: _("Something went wrong"),
        HTTPStatus.SERVICE_UNAVAILABLE: _("One moment"),
    }
    context = {
        "title": titles.get(status, _("That did not work")),
        "message": message,
        "is_error": True,
        "reloads": reloads and request.method == "GET",
    }
    if request.resolver_match and status != HTTPStatus.NOT_FOUND:
        context["game_id"] = request.resolver_match.kwargs.get("game_id", "")
    return render(request, "error.html", context, status=status)
