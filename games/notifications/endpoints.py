"""Validates push endpoints. They are untrusted input, and the server posts to them."""

import re

from django.conf import settings

from games.notifications.models import ENDPOINT_LENGTH

# This is stricter than URL syntax, so that no two parsers can disagree about the host.
_ENDPOINT = re.compile(r"(https?://[a-z0-9.-]+(?::[0-9]{1,5})?)/[A-Za-z0-9._~:/?@!$&'()*+,;=%-]*")
_KNOWN_SERVICES = re.compile(
    r"https://("
    r"fcm\.googleapis\.com|jmt17\.google\.com"  # Chrome, and other builds of Chromium.
    r"|updates\.push\.services\.mozilla\.com"
    r"|([a-z0-9-]+\.)+push\.apple\.com"
    r"|([a-z0-9-]+\.)+notify\.windows\.com"
    r")"
)


def service_of(endpoint: str) -> str | None:
    """Return the endpoint's origin if it is an allowed push service, and otherwise None."""
    if len(endpoint) > ENDPOINT_LENGTH or not (parts := _ENDPOINT.fullmatch(endpoint)):
        return None
    origin = _without_default_port(parts[1])
    is_added = origin in map(_without_default_port, settings.DARA_PUSH_HOSTS)
    return origin if is_added or _KNOWN_SERVICES.fullmatch(origin) else None


def _without_default_port(origin: str) -> str:
    return origin.removesuffix(":443" if origin.startswith("https:") else ":80")
