"""Patches urllib to unquote in pieces. Before Python 3.12, a field of 1 MB takes 60 MB."""

import re
import sys
import urllib.parse
from urllib.parse import unquote_to_bytes

_PIECE = re.compile(r".{1,16384}[^%]*", re.DOTALL)  # Pieces break only before an escape.


def unquote_in_pieces(string: str | bytes | bytearray) -> bytes:
    pieces = _PIECE.findall(string) if isinstance(string, str) else [string]
    return b"".join(map(unquote_to_bytes, pieces))


def install() -> None:
    if sys.version_info < (3, 12):
        urllib.parse.unquote_to_bytes = unquote_in_pieces
