"""The answer of a server with too much to do. It is made once, and needs no thread or database."""

from functools import cache
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse, parse_cookie
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from games.exceptions import Unavailable
from games.presenters import partials
from games.views.options import ResponseFormat

_STATUS = HTTPStatus.SERVICE_UNAVAILABLE


def language_of(scope: Any) -> str:
    headers, request = dict(scope["headers"]), HttpRequest()
    request.COOKIES = parse_cookie(headers.get(b"cookie", b"").decode("latin1"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get(b"accept-language", b"").decode("latin1")
    return translation.get_language_from_request(request)


@cache
def answer(response_format: ResponseFormat, language: str, *, reloads: bool) -> HttpResponse:
    with translation.override(language):
        message = _("The site is very busy. Your games are saved. Try again in a moment.")
        match response_format:
            case ResponseFormat.JSON:
                response: HttpResponse = JsonResponse({"error": message})
            case ResponseFormat.PARTIAL:
                response = HttpResponse(partials.ack("", _STATUS, message))
            case ResponseFormat.PAGE:
                context = {"message": message, "reloads": reloads}
                response = HttpResponse(render_to_string("busy.html", context))
    response.status_code = _STATUS
    response["Retry-After"] = Unavailable.RETRY_AFTER
    response["Cache-Control"] = "no-store"
    response["Content-Length"] = len(response.content)
    return response
