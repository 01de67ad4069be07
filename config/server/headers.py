"""Headers on which daphne or Django would fail before any middleware could refuse them."""

import codecs
from collections.abc import Awaitable, Callable
from typing import Any

from django.utils.http import parse_header_parameters

from games.validation import UNREADABLE_HEADER

Application = Callable[[Any, Any, Any], Awaitable[None]]

_WITH_PARAMETERS = {b"content-type": "Content-Type", b"accept": "Accept"}
_READ_AS_TEXT_BY_DAPHNE = ("X-Forwarded-For", "X-Forwarded-Proto", "Sec-WebSocket-Protocol")


def with_checked_headers(django: Application) -> Application:
    """Takes such a header out and leaves its name, for the site to refuse in its own options."""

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
    """Answers a Twisted request with 400 if daphne could not decode one of its headers."""
    headers = request.requestHeaders
    # By this one a client would choose how every link that is rendered for it begins.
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
