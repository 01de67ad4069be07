"""Telling players' names apart, and sorting them."""

import hashlib
import unicodedata
from collections.abc import Iterable
from itertools import count

from django.utils.translation import gettext as _

from games.models import NICKNAME_LENGTH

_HOOKED = str.maketrans("ɓɗƙƴ", "bdky", "'’")


def likeness(name: str) -> str:
    """Return a key that is equal for names that differ only in case, accents or spacing."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(each for each in letters if unicodedata.category(each) not in ("Mn", "Cf", "Zs"))


def sort_key(name: str) -> str:
    """Sort as a register does, with Hausa's hooked letters beside the plain ones."""
    return likeness(name).translate(_HOOKED)


def digest(name: str) -> str:
    return hashlib.sha256(likeness(name).encode()).hexdigest()[:16]


class Taken:
    """The names that are in use in one tournament or club."""

    def __init__(self, names: Iterable[str]) -> None:
        self._keys = set(map(likeness, names))

    def add(self, name: str) -> str:
        """Return the name, with a number if a like one is taken. No name is a numbered guest."""
        if not name or likeness(name) in self._keys:
            suffixes = (f" {number}" for number in count(2 if name else 1))
            stem = name or _("Guest")
            numbered = (stem[: NICKNAME_LENGTH - len(end)].rstrip() + end for end in suffixes)
            name = next(each for each in numbered if likeness(each) not in self._keys)
        self._keys.add(likeness(name))
        return name


def new_among(names: Iterable[str], listed: Iterable[str]) -> list[str]:
    """Leave out the names that are already listed, so that pasting a list twice adds nobody."""
    known = {each.casefold() for each in listed}
    return [name for name in names if name.casefold() not in known]
