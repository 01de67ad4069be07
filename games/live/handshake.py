"""Reads a WebSocket's opening request: its room, its visitor and their language."""

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request

from games import release, validation
from games.exceptions import Refusal
from games.models.game import ID_PATTERN
from games.players import rate_limits, visitors
from games.players.visitors import Visitor
from games.storage.snapshot import Snapshot

_PATH = re.compile(f"/ws/([a-z])/({ID_PATTERN})/?")
_MOVES_FOR_A_CONNECTION = 100


@dataclass(frozen=True)
class Handshake:
    room_id: str
    language: str
    session_key: str | None
    address: str
    csrf_cookie: str | None
    pings: bool  # The client promises to send pings.
    is_hidden: bool
    query: dict[str, str]

    @staticmethod
    def read(scope: Any, kind: str = "g") -> "Handshake | None":
        """Parse an ASGI scope. Return None for a wrong path, host or origin, or unstorable text."""
        request = HttpRequest()
        for name, value in scope["headers"]:
            request.META[f"HTTP_{name.decode().upper().replace('-', '_')}"] = value.decode("latin1")
        request.COOKIES = parse_cookie(request.META.get("HTTP_COOKIE", ""))
        path = _PATH.fullmatch(scope["path"])
        query = scope.get("query_string", b"")
        if not (
            path and path[1] == kind and _is_from_this_site(request) and _is_valid(request, query)
        ):
            return None
        flags = query.split(b"&")
        return Handshake(
            room_id=path[2],
            language=get_language_from_request(request),
            session_key=request.COOKIES.get(settings.SESSION_COOKIE_NAME),
            address=(scope.get("client") or [""])[0],
            csrf_cookie=request.COOKIES.get(settings.CSRF_COOKIE_NAME),
            pings=b"pings" in flags,
            is_hidden=b"hidden" in flags,
            query=dict(parse_qsl(query.decode("latin1"))),
        )

    @property
    def is_outdated(self) -> bool:
        """Return whether the page is from another release. API clients name no release."""
        return self.query.get("release", release.name()) != release.name()

    def identify(self) -> tuple[Visitor, rate_limits.RateKey]:
        visitor = visitors.from_cookie(self.session_key)
        rate_key = rate_limits.RateKey.of(self.address, visitor.player_id, self.csrf_cookie)
        rate_limits.CONNECTIONS.consume(rate_key)
        return visitor, rate_key

    def load(self) -> tuple[Visitor, rate_limits.RateKey, Snapshot]:
        visitor, rate_key = self.identify()
        return visitor, rate_key, load_full_snapshot(self.room_id, rate_key)


def load_full_snapshot(game_id: str, rate_key: rate_limits.RateKey) -> Snapshot:
    """Load a game with all its moves. A long one is slow to render, so it is rate-limited more."""
    snapshot = Snapshot.load(game_id)
    for _ in range(snapshot.game.ply // _MOVES_FOR_A_CONNECTION):
        rate_limits.CONNECTIONS.consume(rate_key)
    return snapshot


def _is_valid(request: HttpRequest, query: bytes) -> bool:
    """Validate the request.

    A refused socket gets no reason, but its page then polls and gets one.
    """
    try:
        validation.check_headers(request)
        validation.check_cookie(request)
        validation.check_query(query)
    except Refusal:
        return False
    return True


def _is_from_this_site(request: HttpRequest) -> bool:
    """Compare Origin with Host, port included. Only browsers send Origin, and only they need to."""
    try:
        host = request.get_host().lower()
        origin = request.META.get("HTTP_ORIGIN")
        return origin in (None, settings.DARA_URL) or urlsplit(origin).netloc.lower() == host
    except (DisallowedHost, KeyError, ValueError):
        return False
