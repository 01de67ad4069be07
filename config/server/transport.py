"""daphne's HTTP and WebSocket protocols, with limits on the memory and disk a client can use."""

import asyncio
import logging
import time
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from config.server import compression, headers
from config.server.request_queue import QueueEntry, request_queue
from games.exceptions import Unavailable
from games.live.consumers import TRY_AGAIN_LATER

logger = logging.getLogger(__name__)

# A browser shows no response until it has sent the whole body, so up to this much is discarded.
MAX_DISCARDED_BODY = 64 * 1024 * 1024
MAX_UNREAD_BYTES = 128 * 1024
MAX_UNANSWERED_MESSAGES = 8
MAX_STALL_SECONDS = 120  # A download is aborted if its client reads nothing for this long.

_TOO_LARGE = b"The request is too large.\n"


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """An HTTP request that discards an oversized body. Django gets its length, and refuses it."""

    _received = 0
    _readable: asyncio.Event | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Django parses the form later, off the event loop.
        super().__init__(*args, parsePOSTFormSubmission=False, **kwargs)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        if length and length > MAX_DISCARDED_BODY:
            self._cut_off()

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received <= settings.MAX_REQUEST_BYTES:
            super().handleContentChunk(data)
        elif self._received > MAX_DISCARDED_BODY:
            self._cut_off()

    def process(self) -> Any:
        if headers.reject_undecodable_headers(self):
            return None
        if self._received:  # Chunked bodies state no length.
            self.requestHeaders.setRawHeaders(b"Content-Length", [b"%d" % self._received])
        if self._received > settings.MAX_REQUEST_BYTES:
            self.content.truncate(0)
        return super().process()

    async def wait_for_reader(self) -> None:
        """Wait for a slow client between chunks.

        daphne would buffer the whole response in memory.
        """
        if self.channel is None or self.finished:
            return
        if self._readable is None:
            self._readable = asyncio.Event()
            self._readable.set()
            self.registerProducer(self, True)
        try:
            async with asyncio.timeout(MAX_STALL_SECONDS):
                await self._readable.wait()
        except TimeoutError:
            self._abort()

    def pauseProducing(self) -> None:
        if self._readable:
            self._readable.clear()

    def resumeProducing(self) -> None:
        if self._readable:
            self._readable.set()

    stopProducing = resumeProducing

    def finish(self) -> None:
        if self.producer and self.channel:
            self.unregisterProducer()
        super().finish()

    def handle_exception(self, exception: Exception) -> None:
        """Abort a response that has begun. daphne would end it as if it were complete."""
        if self._response_started:
            self._abort()
        else:
            super().handle_exception(exception)

    def _abort(self) -> None:
        if self.channel:
            self.channel.transport.abortConnection()

    def _cut_off(self) -> None:
        head = b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Length: %d\r\n\r\n"
        self.channel.transport.write(head % len(_TOO_LARGE) + _TOO_LARGE)
        self.channel.loseConnection()


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """A WebSocket that drops a client who stops reading, and pauses one who sends too fast.

    Twisted calls `pauseProducing` once the system's buffer and 64 KB of its own are full.
    """

    entry: QueueEntry | None = None
    _unread: int | None = None  # Bytes sent since the buffers filled, or None if they have room.
    _is_buffering = False
    _is_reading_paused = False
    _perMessageCompress: Any
    last_ping: float

    def connectionMade(self) -> None:
        super().connectionMade()
        self.transport.unregisterProducer()  # The HTTP channel was the producer until the upgrade.
        self.transport.registerProducer(self, True)

    def connectionLost(self, reason: Any = None) -> None:
        self._leave_queue()
        super().connectionLost(reason)

    def handle_reply(self, message: dict[str, Any]) -> None:
        if self.state != self.STATE_CONNECTING:
            super().handle_reply(message)
            return
        self._leave_queue()
        if message.get("code") == TRY_AGAIN_LATER:
            headers = [("Retry-After", Unavailable.RETRY_AFTER)]
            self.failHandshake("Try again later", HTTPStatus.SERVICE_UNAVAILABLE.value, headers)
        else:
            super().handle_reply(message)

    def serverClose(self, code: int | None = None) -> None:
        if self.state == self.STATE_OPEN:  # A handshake may have timed out before its answer.
            super().serverClose(code)

    def _leave_queue(self) -> None:
        if self.entry:
            request_queue.leave(self.entry)

    def onOpen(self) -> None:
        super().onOpen()
        if agreed := self._perMessageCompress:
            self._perMessageCompress = compression.Deflate(agreed, self.maxMessagePayloadSize)
            self.websocket_extensions_in_use.clear()

    def serverSend(self, content: str, binary: bool = False) -> None:
        self.sendMessage(
            content.encode(), doNotCompress=len(content) < compression.MIN_MESSAGE_BYTES
        )

    def check_timeouts(self) -> None:
        self.last_ping = min(self.last_ping, time.time())  # The system's time may step back.
        super().check_timeouts()

    def pauseProducing(self) -> None:
        self._unread = self._unread or 0

    def resumeProducing(self) -> None:
        self._unread = None

    def stopProducing(self) -> None:
        pass

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        if not self._is_buffering:
            # Write directly. Twisted would first poll the socket, which is a tenth of a move's
            # cost.
            with suppress(OSError, AttributeError):  # If it is full or closed, Twisted takes over.
                data = data[self.transport.getHandle().send(data) :]
            if not data:
                return
            self._is_buffering = True  # This is permanent, so that no write overtakes the buffer.
        if self._unread is not None:
            self._unread += len(data)
            if self._unread > MAX_UNREAD_BYTES:
                if self.state != self.STATE_CLOSED:
                    logger.info("dropped a socket whose client had stopped reading")
                    self.dropConnection(abort=True)
                return
        super().sendData(data, *args, **kwargs)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if not self._is_reading_paused and self.application_queue.qsize() > MAX_UNANSWERED_MESSAGES:
            self._is_reading_paused = True
            self.transport.pauseProducing()
            self._resume_reading_when_answered()

    def _resume_reading_when_answered(self) -> None:
        if self.state == self.STATE_OPEN and not self.application_queue.empty():
            self.factory.reactor.callLater(0.02, self._resume_reading_when_answered)
        else:
            self._is_reading_paused = False
            self.transport.resumeProducing()
