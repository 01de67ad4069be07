"""Session middleware that keeps unknown session cookies, since a restore may make them valid.

If such a visitor needs a new session, the unknown key moves to a second cookie. A key from there is
used only once the database knows it, so a client can never choose its own.
"""

import re
from contextlib import suppress
from typing import cast

from django.conf import settings
from django.contrib.sessions import middleware
from django.http import HttpRequest, HttpResponse

from games.exceptions import Conflict
from games.players import visitors
from games.players.sessions import SessionStore
from games.services import players

COOKIE = "other_sessions"

_KEY = re.compile("[a-z0-9]{32}")
_MOST_KEYS = 5
# In the session: hashes of the keys that it displaced. Only those players may be merged into it,
# or a neighbouring site could plant a cookie and take this one's games.
_DISPLACED = "displaced"
_ATTRIBUTE = "dara_other_sessions"


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        setattr(request, _ATTRIBUTE, _keys_in_cookie(request))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session, name = cast(SessionStore, request.session), settings.SESSION_COOKIE_NAME
        keys: list[str] = getattr(request, _ATTRIBUTE)
        is_new = session.modified and session.session_key != request.COOKIES.get(name)
        if is_new and not session.is_empty():
            if session.unknown_key:
                keys = [*keys[: _MOST_KEYS - 1], session.unknown_key]
            if keys:
                session[_DISPLACED] = [visitors.digest(key) for key in keys]
        response = super().process_response(request, response)
        if (cookie := response.cookies.get(name)) is None:
            return response
        if cookie.value:
            _store(request, response, keys)
        elif session.unknown_key:
            del response.cookies[name]
        elif session.was_flushed:  # Signing out of a shared device forgets the kept keys too.
            _store(request, response, [])
        return response


def recover(request: HttpRequest) -> None:
    """Resume each kept session that the database knows again, merging the two players' games."""
    keys: list[str] = getattr(request, _ATTRIBUTE)
    for key in list(keys):
        session, earlier = cast(SessionStore, request.session), SessionStore(key)
        if (earlier_device := visitors.device_in(earlier)) is None:
            continue
        if (device := visitors.device_in(session)) is None:
            keys.remove(key)
            earlier.unknown_key, earlier.modified = session.unknown_key, True
            request.session = earlier
        elif visitors.digest(key) in session.get(_DISPLACED, ()):
            with suppress(Conflict):  # The two may be playing each other. A later visit retries.
                players.merge_devices(earlier_device, into=device)
                keys.remove(key)
                session.modified = True


def _keys_in_cookie(request: HttpRequest) -> list[str]:
    return list(dict.fromkeys(_KEY.findall(request.COOKIES.get(COOKIE, ""))))[:_MOST_KEYS]


def _store(request: HttpRequest, response: HttpResponse, keys: list[str]) -> None:
    if keys:
        response.set_cookie(
            COOKIE,
            ".".join(keys),
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    elif COOKIE in request.COOKIES:
        response.delete_cookie(COOKIE, samesite="Lax")
