"""WebSocket compression (RFC 7692). One push is much like the last, so it shrinks twentyfold."""

import zlib
from collections.abc import Iterable
from typing import Any

from autobahn.exception import PayloadExceededError
from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept

MIN_MESSAGE_BYTES = 100  # Smaller ones, such as pongs and acknowledgements, gain too little.

_WINDOW_BITS = 13
_WINDOW = 1 << _WINDOW_BITS
_MEMORY_LEVEL = 4
_LEVEL = 4
_FLUSH_MARK = b"\x00\x00\xff\xff"


def accept(offers: Iterable[Any]) -> Any:
    """Choose one of a client's compression offers, as autobahn's `perMessageCompressionAccept`."""
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer) and offer.request_max_window_bits != 8:
            # The client then compresses each message by itself, so we keep no state between them.
            acceptance: Any = PerMessageDeflateOfferAccept
            return acceptance(offer, request_no_context_takeover=True)
    return None


class Deflate:
    """Replaces autobahn's `PerMessageDeflate`, which keeps 90 KB of zlib state for each socket.

    Between messages this keeps only the text that was last sent, as the next one's dictionary. It
    also limits the size to which a message may inflate, which autobahn 24 does not.
    """

    EXTENSION_NAME = "permessage-deflate"

    def __init__(self, agreed: Any, max_message_size: int) -> None:
        self._window_bits = min(agreed.server_max_window_bits, _WINDOW_BITS)
        self._keeps_context = not agreed.server_no_context_takeover
        self._max_message_size = max_message_size
        self._sent = b""
        self._inflater: Any = None
        self._bytes_left = 0

    def start_compress_message(self) -> None:
        pass

    def compress_message_data(self, data: bytes) -> bytes:
        """Compress `data`, which must be a whole message."""
        deflater = zlib.compressobj(
            _LEVEL, wbits=-self._window_bits, memLevel=_MEMORY_LEVEL, zdict=self._sent
        )
        if self._keeps_context:
            self._sent = (self._sent + data)[-_WINDOW:]
        return (deflater.compress(data) + deflater.flush(zlib.Z_SYNC_FLUSH))[: -len(_FLUSH_MARK)]

    def end_compress_message(self) -> bytes:
        return b""

    def start_decompress_message(self) -> None:
        self._inflater, self._bytes_left = (
            zlib.decompressobj(-zlib.MAX_WBITS),
            self._max_message_size,
        )

    def decompress_message_data(self, data: bytes, max_output_len: int | None = None) -> bytes:
        inflated: bytes = self._inflater.decompress(data, max(self._bytes_left, 0) + 1)
        self._bytes_left -= len(inflated)
        if self._bytes_left < 0:
            raise PayloadExceededError("a message inflates past the limit")
        return inflated

    def end_decompress_message(self) -> None:
        self._inflater = None
