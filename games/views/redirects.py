"""Redirects for URLs that people reach by accident."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

View = Callable[..., HttpResponse]


def posted_from(page: str, view: View) -> View:
    """Wrap a POST view so that a GET redirects to `page`.

    A refused form leaves its URL in the tab.
    """

    @wraps(view)
    def post_or_go_back(request: HttpRequest, **arguments: str) -> HttpResponse:
        if request.method in ("GET", "HEAD"):
            return redirect(page, permanent=False, preserve_request=False, **arguments)
        return view(request, **arguments)

    return post_or_go_back
