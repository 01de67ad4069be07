"""Adds the WebSocket origin to the CSP, because Safari 15 does not count it as 'self'."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from csp.middleware import CSPMiddleware, PolicyParts
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect

# The hosts that CSP syntax can express. It has no way to write an IPv6 address.
_HOST = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*\.?(:[0-9]+)?", re.ASCII | re.IGNORECASE)


class SocketCSPMiddleware(CSPMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        """Leave the policy's 300 bytes off a redirect, where browsers ignore it."""
        if isinstance(response, HttpResponseRedirect):
            return response
        return super().process_response(request, response)

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if not report_only:
            parts.update = {"connect-src": _socket_origins(request), **(parts.update or {})}
        return parts


def _socket_origins(request: HttpRequest) -> list[str]:
    # A proxy may hide the public host, and the scheme too.
    hosts = {urlsplit(settings.DARA_URL or "").netloc}
    with suppress(DisallowedHost):
        hosts.add(request.get_host())
    named = sorted(filter(_HOST.fullmatch, hosts))
    return [f"{scheme}://{host}" for host in named for scheme in ("ws", "wss")]
