"""Addresses that people reach by accident, and where they meant to go."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

View = Callable[..., HttpResponse]


def posted_from(page: str, view: View) -> View:
    """A form's address stays in the tab after a refusal, and may be shared or restored."""

    @wraps(view)
    def post_or_go_back(request: HttpRequest, **arguments: str) -> HttpResponse:
        if request.method in ("GET", "HEAD"):
            return redirect(page, permanent=False, preserve_request=False, **arguments)
        return view(request, **arguments)

    return post_or_go_back
