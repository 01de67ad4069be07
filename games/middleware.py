"""Knows the visitor, and answers a refusal or a database that is away with a designed page."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from games import database, visitors
from games.refusals import Refusal, Unavailable
from games.views.errors import refused
from games.visitors import Visitor

_ATTRIBUTE = "dara_visitor"


def visitor_of(request: HttpRequest) -> Visitor:
    visitor: Visitor = getattr(request, _ATTRIBUTE)
    return visitor


class SiteMiddleware:
    """Synchronous and innermost, which lets Django run all the middleware on one thread."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            setattr(request, _ATTRIBUTE, visitors.identify(request))
        except database.AWAY:
            return refused(request, Unavailable())
        response = self.get_response(request)
        # Pages are personal, and Back must not show a game as it once stood.
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, database.AWAY):
            return refused(request, Unavailable())
        return refused(request, error) if isinstance(error, Refusal) else None
