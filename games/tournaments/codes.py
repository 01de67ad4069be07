"""Codes that are read off a wall and typed on a phone."""

import secrets
import unicodedata

LENGTH = 6
# No 0, O, 1, I or L, and only one of each other pair that looks alike. Its twin is read as it.
ALPHABET = "23456789ACDEFHJKMNPQRTVWXY"
_TWINS = str.maketrans("ZSGBU", "2568V")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read(text: str) -> str | None:
    """Return the code, typed in any case and spacing, or None if it cannot be one."""
    letters = filter(str.isalnum, unicodedata.normalize("NFKC", text[:100]).upper())
    code = "".join(letters).translate(_TWINS)
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else None


def spaced(code: str) -> str:
    return f"{code[:3]}\N{NO-BREAK SPACE}{code[3:]}"
