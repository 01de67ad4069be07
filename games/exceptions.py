"""Exceptions that refuse a request. `SiteMiddleware` and the sockets turn them into responses."""

from http import HTTPStatus
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Refusal(Exception):
    """A request that changed nothing.

    `message` is lazy, so it is shown in its reader's language.
    """

    status: HTTPStatus

    def __init__(self, message: "StrOrPromise") -> None:
        super().__init__()
        self.message = message

    def __str__(self) -> str:
        return str(self.message)


class NotYours(Refusal):
    status = HTTPStatus.FORBIDDEN


class NoSuchGame(Refusal):
    status = HTTPStatus.NOT_FOUND

    def __init__(self) -> None:
        super().__init__(
            _("There is no game at this address. It was removed, or the link is not whole.")
        )


class Conflict(Refusal):
    status = HTTPStatus.CONFLICT


class Stale(Conflict):
    """The action was made for an earlier version of the game."""

    def __init__(self) -> None:
        super().__init__(_("The game has moved on. Look at the board and try again."))


class Invalid(Refusal):
    """The request is malformed, or against the rules."""

    status = HTTPStatus.UNPROCESSABLE_ENTITY


class TooFast(Refusal):
    status = HTTPStatus.TOO_MANY_REQUESTS


class Unavailable(Refusal):
    """The database is down, or did not answer in time."""

    status = HTTPStatus.SERVICE_UNAVAILABLE
    RETRY_AFTER = "3"  # Seconds.

    def __init__(self) -> None:
        super().__init__(_("Reconnecting. Your games are saved."))
