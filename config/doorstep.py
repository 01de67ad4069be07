"""Sockets wait, and polls are turned away, before their requests are even parsed.

After a restart every open page sends both, again and again. Parsing them only to refuse them
would take the whole process, and none would ever get in.
"""

import re
from functools import cache
from typing import Any

from django.conf import settings
from twisted.web.http import HTTPChannel

from config.transport import BoundedSocket
from config.turnstile import Ticket, turnstile
from games.views import busy
from games.views.manners import Form, Rank

_SOCKET = b"GET /ws/"
_POLL = re.compile(rb"GET /(g/\w+/board|t/\w+/(news|call))[? ]")
_END_OF_HEAD = b"\r\n\r\n"


class Doorstep(HTTPChannel):
    transport: Any

    _ticket: Ticket | None = None
    _unparsed = b""

    def dataReceived(self, data: bytes) -> None:
        if self._ticket:
            self._unparsed += data
            if len(self._unparsed) > self.totalHeadersSize:
                self.transport.abortConnection()
        elif self.requests:  # In the middle of one.
            self._parse(data)
        elif data.startswith(_SOCKET):
            self._ticket, self._unparsed = Ticket(Rank.SOCKET, self._open_socket), data
            if not turnstile.must_wait(self._ticket):
                self._open_socket()
        elif _is_one_poll(data) and turnstile.turns_away(Rank.POLL):
            self.resetTimeout()  # type: ignore[no-untyped-call]
            self.transport.write(_refusal())
        else:
            self._parse(data)

    def connectionLost(self, reason: Any = None) -> None:
        if ticket := self._hand_in_ticket():
            turnstile.leave(ticket)
        super().connectionLost(reason)  # type: ignore[no-untyped-call]

    def _open_socket(self) -> None:
        """The socket keeps the ticket until its handshake is answered."""
        if not (ticket := self._hand_in_ticket()):
            return
        if not ticket.is_inside:
            self.transport.write(_refusal())
            self.transport.loseConnection()
            return
        transport, data, self._unparsed = self.transport, self._unparsed, b""
        try:
            self._parse(data)
        finally:
            socket = transport.protocol
            if isinstance(socket, BoundedSocket) and socket.state == socket.STATE_CONNECTING:
                socket.ticket = ticket
            else:
                turnstile.leave(ticket)

    def _parse(self, data: bytes) -> None:
        super().dataReceived(data)  # type: ignore[no-untyped-call]

    def _hand_in_ticket(self) -> Ticket | None:
        ticket, self._ticket = self._ticket, None
        return ticket


def _is_one_poll(data: bytes) -> bool:
    return bool(_POLL.match(data)) and data.find(_END_OF_HEAD) + len(_END_OF_HEAD) == len(data)


@cache
def _refusal() -> bytes:
    """No page shows its words."""
    response = busy.answer(Form.PARTIAL, settings.LANGUAGE_CODE, reloads=False)
    return b"HTTP/1.1 503 Service Unavailable\r\n" + response.serialize()
