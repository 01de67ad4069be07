"""Streaming responses. The request queue runs each chunk as a separate heavy request."""

import re
import zlib
from collections.abc import Iterable, Iterator
from datetime import tzinfo

from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone
from django.utils.cache import patch_vary_headers

_GZIP = re.compile(r"\bgzip\b")
_GZIP_FORMAT = 16 + zlib.MAX_WBITS


def streamed(
    request: HttpRequest, chunks: Iterable[str], content_type: str, headers: dict[str, str]
) -> StreamingHttpResponse:
    """Stream `chunks`, which are made after the view returns. Each should take about 20 ms."""
    content = _encoded([] if request.method == "HEAD" else chunks, timezone.get_current_timezone())
    if _GZIP.search(request.headers.get("Accept-Encoding", "")):
        content, headers = _compressed(content), {**headers, "Content-Encoding": "gzip"}
    response = StreamingHttpResponse(content, content_type=content_type, headers=headers)
    patch_vary_headers(response, ["Accept-Encoding"])
    return response


def _encoded(chunks: Iterable[str], zone: tzinfo) -> Iterator[bytes]:
    """Make each chunk in the visitor's time zone, which is inactive once the view has returned."""
    remaining = iter(chunks)
    while True:
        with timezone.override(zone):
            chunk = next(remaining, None)
        if chunk is None:
            return
        yield chunk.encode()


def _compressed(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Gzip and flush each chunk. Django's middleware would pull many chunks to fill one block."""
    compressor = zlib.compressobj(wbits=_GZIP_FORMAT)
    for chunk in chunks:
        yield compressor.compress(chunk) + compressor.flush(zlib.Z_SYNC_FLUSH)
    yield compressor.flush()
