"""A record's characters: decoding bytes, folding look-alikes to ASCII, and backslash escapes."""

import re
import string
import unicodedata
from functools import lru_cache

import chardet

from engine.records.errors import Problem, RecordError

MAX_RECORD_BYTES = 256 * 1024
MAX_FILE_BYTES = 64 * 1024 * 1024  # Holds the games of the largest tournament.

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# Detection sees every ASCII letter as "a", which is the same in all these encodings. Otherwise
# chardet would mistake a title such as "BMW Cup" for a binary format's signature, and would call a
# short file binary because of its Ctrl-Z.
_ONE_LETTER = bytes.maketrans(f"{string.ascii_letters}\x1a".encode(), b"a" * 53)
_LINE_END = re.compile(r"\r{0,2}\n|[\r\v\f\x85\u2028\u2029]")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]")
_DOCUMENTS = (b"{\\rtf", b"%PDF-")
_LOOK_ALIKES = {
    character: letter
    for letter, characters in {
        "a": "аα",
        "b": "вβь",
        "c": "сϲς",
        "d": "ԁ",
        "e": "еε",
        "x": "×✕✖✗✘⨯хχ",
        "-": "−─ー→⇒⟶➔➜➝➡",
        '"': "“”„‟«»″",
        "'": "‘’‚‛′",
        ",": "、،",
        ";": "؛",
        ".": "。",
        "!": "‼⁉⁈⁇",
        "/": "⁄",
    }.items()
    for character in characters
}

# Control codes, line separators, direction overrides, surrogates, the byte order mark and U+FFFD.
_UNSAFE = r"\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffd"
_IN_QUOTES = re.compile(rf'[\\"{_UNSAFE}]')
_IN_BRACES = re.compile(rf"[\\{{}}{_UNSAFE}]")
_ESCAPE = re.compile(r'\\([\\"{}]|u[0-9a-fA-F]{4})')


def decode(data: bytes | str, limit: int = MAX_RECORD_BYTES) -> str:
    """Decode a file to text, and convert every kind of line end to a line feed."""
    saved = data.encode(errors="replace") if isinstance(data, str) else data
    if len(saved) > limit:
        raise RecordError(Problem.TOO_LARGE)
    if saved.startswith(_DOCUMENTS):
        raise RecordError(Problem.NOT_TEXT)
    try:
        text = data if isinstance(data, str) else _decode_bytes(data)
    except UnicodeDecodeError:
        raise RecordError(Problem.NOT_TEXT) from None
    # Ctrl-Z ends a file on DOS.
    text = _LINE_END.sub("\n", text).lstrip("\ufeff").rstrip("\x1a\n")
    if _BINARY.search(text):
        raise RecordError(Problem.NOT_TEXT)
    return text


def _decode_bytes(data: bytes) -> str:
    shape = data.translate(_ONE_LETTER)
    found = chardet.detect(shape, include_encodings=_ENCODINGS, max_bytes=max(len(data), 1))
    if not found["encoding"]:
        raise RecordError(Problem.NOT_TEXT)
    return data.decode(found["encoding"])


def fold(text: str) -> str:
    """Lower-case the text and replace look-alikes with ASCII. Every character keeps its index."""
    return text.lower() if text.isascii() else "".join(map(_fold_character, text))


@lru_cache(maxsize=4096)
def _fold_character(character: str) -> str:
    if _is_invisible(character):
        return " "
    if unicodedata.category(character) == "Pd":
        return "-"
    if character.isdecimal():
        return str(int(character))
    simple = unicodedata.normalize("NFKC", character).lower()
    if len(simple) != 1:
        simple = character
    return _LOOK_ALIKES.get(simple, simple)


def visible(text: str) -> str:
    """Remove the zero-width and direction marks that come with copied text."""
    return text if text.isascii() else "".join(c for c in text if not _is_invisible(c))


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or character == "\ufe0f"


def normalise(text: str) -> str:
    """Fold the text and collapse its spaces, for a value that is looked up and not stored."""
    return " ".join(fold(visible(text)).replace("…", "...").split())


def in_quotes(text: str) -> str:
    """Quote a tag's value, with backslash escapes that keep any text on one line."""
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
