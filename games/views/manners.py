"""A view says how it answers, so that whatever refuses in its place can answer alike."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

View = TypeVar("View", bound=Callable[..., HttpResponse])

_ATTRIBUTE = "dara_manner"


class Form(Enum):
    PAGE = auto()
    PARTIAL = auto()  # A refusal is an element with `data-ack`, as on the socket.
    JSON = auto()


@dataclass(frozen=True)
class Manner:
    """Decorates a view. One without it answers with a page."""

    form: Form = Form.PAGE
    needs_database: bool = True
    needs_visitor: bool = True
    check_size: Callable[[int], None] | None = None  # For a limit below the site's.
    checks_own_form: bool = False  # It refuses a NUL itself, and gives back what was typed.

    def __call__(self, view: View) -> View:
        setattr(view, _ATTRIBUTE, self)
        return view


answers_with_partial = Manner(Form.PARTIAL)
answers_with_json = Manner(Form.JSON)


def manner_of(request: HttpRequest) -> Manner:
    try:
        view = (request.resolver_match or resolve(request.path_info)).func
    except Resolver404:
        return Manner()
    manner: Manner = getattr(view, _ATTRIBUTE, Manner())
    return manner
