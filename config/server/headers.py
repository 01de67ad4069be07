"""Handles malformed headers that would crash daphne or Django before any middleware runs."""

import codecs
from collections.abc import Awaitable, Callable
from typing import Any

from django.utils.http import parse_header_parameters

from games.validation import UNREADABLE_HEADER

Application = Callable[[Any, Any, Any], Awaitable[None]]

_WITH_PARAMETERS = {b"content-type": "Content-Type", b"accept": "Accept"}
_READ_AS_TEXT_BY_DAPHNE = ("X-Forwarded-For", "X-Forwarded-Proto", "Sec-WebSocket-Protocol")


def with_checked_headers(django: Application) -> Application:
    """Wrap an ASGI application, removing any header that Django cannot parse.

    The header's name is left in the scope, so that `SiteMiddleware` can refuse the request in the
    view's response format.
    """

    async def application(scope: Any, receive: Any, send: Any) -> None:
        for name, title in _WITH_PARAMETERS.items():
            value = b",".join(text for key, text in scope["headers"] if key == name)
            parts = value.split(b",") if name == b"accept" else [value]
            if not all(map(_can_be_parsed, parts)):
                others = [header for header in scope["headers"] if header[0] != name]
                scope = {**scope, "headers": others, UNREADABLE_HEADER: title}
        await django(scope, receive, send)

    return application


def reject_undecodable_headers(request: Any) -> bool:
    """Answer a Twisted request with 400, and return True, if daphne could not decode a header."""
    headers = request.requestHeaders
    # This header would let a client choose the prefix of every URL rendered for it.
    headers.removeHeader("Daphne-Root-Path")
    for name in _READ_AS_TEXT_BY_DAPHNE:
        if not all(value.isascii() for value in headers.getRawHeaders(name.encode(), ())):
            request.basic_error(400, b"Bad Request", f"The {name} header is malformed.")
            return True
    return False


def _can_be_parsed(value: bytes) -> bool:
    if b"*" not in value.partition(b";")[2]:  # Only parameters in RFC 2231's form can fail.
        return True
    try:
        parameters = parse_header_parameters(value.decode("latin1"))[1]
        codecs.lookup(parameters.get("charset", "utf-8"))
    except (TypeError, ValueError, LookupError):
        return False
    return True
