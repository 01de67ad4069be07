"""The result of an action on the Devices page, shown once on the page that follows.

It is kept in a signed cookie: a URL could be forged or shared, the session is gone after signing
out, and a private link must never be stored on the server.
"""

import json
from dataclasses import asdict, dataclass
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from games.players.visitors import visitor_of

_COOKIE = "flash"
_LIFE = timedelta(minutes=2)


@dataclass(frozen=True)
class FlashMessage:
    player_id: int | None  # The browser's player after the action. Nobody else is shown it.
    text: str = ""
    refused: bool = False
    must_stay: bool = False
    token: str = ""


def store(response: HttpResponse, flash: FlashMessage) -> None:
    response.set_signed_cookie(
        _COOKIE,
        json.dumps(asdict(flash)),
        max_age=_LIFE,
        path=reverse("devices"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def read(request: HttpRequest) -> FlashMessage | None:
    text = request.get_signed_cookie(_COOKIE, None, max_age=_LIFE)
    flash = FlashMessage(**json.loads(text)) if text else None
    return flash if flash and flash.player_id == visitor_of(request).player_id else None


def discard(request: HttpRequest, response: HttpResponse) -> None:
    if _COOKIE in request.COOKIES:
        response.delete_cookie(_COOKIE, path=reverse("devices"), samesite="Lax")
