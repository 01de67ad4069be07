"""Queues WebSocket handshakes and rejects polls before Twisted parses them.

After a restart every open page sends both, again and again. Parsing them only to reject them would
use all of the process's time, and none would ever be served.
"""

import re
from functools import cache
from typing import Any

from django.conf import settings
from twisted.web.http import HTTPChannel

from config.server.request_queue import QueueEntry, request_queue
from config.server.transport import BoundedSocket
from games.views import errors
from games.views.options import Priority, ResponseFormat, options_for_route, route_to

_SOCKET = b"GET /ws/"
_GET = re.compile(rb"GET (/[\w/.-]*)[? ]")
_END_OF_HEAD = b"\r\n\r\n"


class EarlyRejectionChannel(HTTPChannel):
    """Twisted's HTTP channel, which consults the request queue on a request's raw bytes."""

    transport: Any

    _entry: QueueEntry | None = None
    _unparsed = b""

    def dataReceived(self, data: bytes) -> None:
        if self._entry:
            self._unparsed += data
            if len(self._unparsed) > self.totalHeadersSize:
                self.transport.abortConnection()
        elif self.requests:  # A request is already in progress.
            self._parse(data)
        elif data.startswith(_SOCKET):
            self._entry, self._unparsed = QueueEntry(Priority.SOCKET, self._open_socket), data
            if not request_queue.must_wait(self._entry):
                self._open_socket()
        elif request_queue.is_full(Priority.POLL) and _is_one_poll(data):
            request_queue.count_refusal(Priority.POLL)
            self.resetTimeout()  # type: ignore[no-untyped-call]
            self.transport.write(_refusal())
        else:
            self._parse(data)

    def connectionLost(self, reason: Any = None) -> None:
        if entry := self._take_entry():
            request_queue.leave(entry)
        super().connectionLost(reason)  # type: ignore[no-untyped-call]

    def _open_socket(self) -> None:
        """Parse or reject a queued handshake. Its queue entry stays active until it is answered."""
        if not (entry := self._take_entry()):
            return
        if not entry.is_active:
            self.transport.write(_refusal())
            self.transport.loseConnection()
            return
        transport, data, self._unparsed = self.transport, self._unparsed, b""
        try:
            self._parse(data)
        finally:
            socket = transport.protocol
            if isinstance(socket, BoundedSocket) and socket.state == socket.STATE_CONNECTING:
                socket.entry = entry
            else:
                request_queue.leave(entry)

    def _parse(self, data: bytes) -> None:
        super().dataReceived(data)  # type: ignore[no-untyped-call]

    def _take_entry(self) -> QueueEntry | None:
        entry, self._entry = self._entry, None
        return entry


def _is_one_poll(data: bytes) -> bool:
    """Return whether `data` is exactly one request, for a view whose priority is `POLL`."""
    line = _GET.match(data)
    if not line or data.find(_END_OF_HEAD) + len(_END_OF_HEAD) != len(data):
        return False
    return options_for_route(route_to(line[1].decode())).priority is Priority.POLL


@cache
def _refusal() -> bytes:
    """Return the raw 503 response. No page shows its text, so it is not translated."""
    response = errors.too_busy(ResponseFormat.PARTIAL, settings.LANGUAGE_CODE, reloads=False)
    return b"HTTP/1.1 503 Service Unavailable\r\n" + response.serialize()
