"""Finds text that cannot be stored: PostgreSQL refuses NUL, and UTF-8 a lone surrogate."""

import re

_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def unstorable_in(value: object) -> str | None:
    """Return the first unstorable character, written as U+0000, in a string or decoded JSON."""
    waiting = [value]
    while waiting:
        match waiting.pop():
            case str(text) if found := _UNSTORABLE.search(text):
                return f"U+{ord(found[0]):04X}"
            case list(items):
                waiting += reversed(items)
            case dict(fields):
                waiting += [[*fields.values()], [*fields]]
    return None
