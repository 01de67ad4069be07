"""From the bytes that an editor saved to plain text, and from look-alikes to ASCII."""

import codecs
import re
import unicodedata
from functools import lru_cache

from engine.records.errors import Problem, RecordError

MAX_RECORD_BYTES = 256 * 1024

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_LINE_END = re.compile(r"\r{0,2}\n|[\r\v\f\x85\u2028\u2029]")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]")
_DOCUMENTS = ("{\\rtf", "%PDF-")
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


def decode(data: bytes | str) -> str:
    """The text, with every kind of line end as a line feed."""
    if len(data) > MAX_RECORD_BYTES or (
        isinstance(data, str) and len(data.encode(errors="replace")) > MAX_RECORD_BYTES
    ):
        raise RecordError(Problem.TOO_LARGE)
    try:
        text = data if isinstance(data, str) else _decode_bytes(data)
    except UnicodeDecodeError:
        raise RecordError(Problem.NOT_TEXT) from None
    # Ctrl-Z ends a file on DOS.
    text = _LINE_END.sub("\n", text).lstrip("\ufeff").rstrip("\x1a\n")
    if _BINARY.search(text) or text.startswith(_DOCUMENTS):
        raise RecordError(Problem.NOT_TEXT)
    return text


def _decode_bytes(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding)
    if data.count(0) * 4 > len(data):
        return data.decode("utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be")
    # Line by line, since a UTF-8 file may have had a name typed into it by an older editor.
    lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
    return "".join(map(_decode_line, lines))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("windows-1252")


def fold(text: str) -> str:
    """Lower case, with look-alikes made plain. Every character keeps its place."""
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
    """Without the zero-width and direction marks that come along with copied text."""
    return text if text.isascii() else "".join(c for c in text if not _is_invisible(c))


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or character == "\ufe0f"


def plain(text: str) -> str:
    """Folded and evenly spaced, for a value that is looked up rather than kept."""
    return " ".join(fold(visible(text)).replace("…", "...").split())
