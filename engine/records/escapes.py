"""Backslash escapes, which keep any text on one line inside its quotes or braces."""

import re

# Control codes, line separators, direction overrides, surrogates, the byte order mark and U+FFFD.
_UNSAFE = r"\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffd"
_IN_QUOTES = re.compile(rf'[\\"{_UNSAFE}]')
_IN_BRACES = re.compile(rf"[\\{{}}{_UNSAFE}]")
_ESCAPE = re.compile(r'\\([\\"{}]|u[0-9a-fA-F]{4})')


def in_quotes(text: str) -> str:
    return '"' + _IN_QUOTES.sub(_escaped, text) + '"'


def in_braces(text: str) -> str:
    return "{" + _IN_BRACES.sub(_escaped, text) + "}"


def unescape(text: str) -> str:
    """Decode the escapes in `text`. A backslash that starts no escape is kept."""
    return _ESCAPE.sub(_unescaped, text) if "\\" in text else text


def _escaped(match: re.Match[str]) -> str:
    return "\\" + match[0] if match[0] in '\\"{}' else f"\\u{ord(match[0]):04x}"


def _unescaped(match: re.Match[str]) -> str:
    if len(match[1]) == 1:
        return match[1]
    code = int(match[1][1:], 16)
    # NUL and surrogates cannot be stored in a database or sent as UTF-8.
    return "\ufffd" if code == 0 or 0xD800 <= code <= 0xDFFF else chr(code)
