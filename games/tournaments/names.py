"""Players' names: telling two apart, and reading a list that somebody has pasted."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from django.utils.translation import gettext as _

from games.exceptions import Invalid
from games.models import NICKNAME_LENGTH

MAX_LIST_LENGTH = 50_000

# Chat apps put "[12/03, 10:15] Sender: " or "12/03/26, 10:15 - Sender: " before a copied message.
_CHAT_HEADER = re.compile(r"^\[?\d[\d/.,: -]{6,24}(?:[ap]\.?m\.?)?(?:\]| -) [^:]{1,40}: ", re.I)
_BULLET = re.compile(r"^(?:\(?\d{1,3} ?[.):\]-]|\d{1,3} |\[[ x]?\]|[-–—*•·▪●○◦>✓✔✅☑\ufe0f]+)\s*")
_HOOKED = str.maketrans("ɓɗƙƴ", "bdky", "'’")
_SEPARATOR = re.compile(r"[,;،，、]")
_AND = re.compile(r" (?:and|et|da|&) ")
_NUMBER = re.compile(r"[\d\W]*")
_HEADINGS = re.compile(
    r"((full|first|last|pupil|student)\W?s? )?names?( of \w+)?|surname|pupils?|students?"
    r"|(pré)?noms?( et prénoms?| complet)?|élèves?|suna(ye)?|ɗalibai|no?\.?|n°|s/n|",
    re.IGNORECASE,
)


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


def split_list(text: str) -> list[str]:
    """Return the names in a chat message, or in cells that were copied from a spreadsheet."""
    if len(text) > MAX_LIST_LENGTH:
        raise Invalid(_("That list is too long. Paste only the names."))
    lines = (_CHAT_HEADER.sub("", _visible(each).strip()) for each in text.splitlines())
    listed = [each for each in lines if each and not each.rstrip("*_ ").endswith(":")]
    if len(listed) == 1:
        names = _split_sentence(listed[0].rpartition(": ")[2])
    else:
        has_heading = listed and all(_HEADINGS.fullmatch(_bare(each)) for each in _cells(listed[0]))
        names = [name for each in listed[bool(has_heading) :] for name in _split_line(each)]
    return [name for each in names if (name := _bare(each))]


def _visible(line: str) -> str:
    """Drop the byte order and direction marks that apps add, and make their odd spaces plain."""
    return re.sub("[\u00a0\u202f]", " ", re.sub("[\ufeff\u200b\u200e\u200f\u2060]", "", line))


def _split_sentence(line: str) -> list[str]:
    """Split "Amina, Musa and Zainab", or one row of a spreadsheet."""
    *others, last = _SEPARATOR.split(line.replace("\t", ","))
    return [*others, *_AND.split(last.rstrip("."))] if others else [last]


def _split_line(line: str) -> list[str]:
    """A row of cells is one name, and so is "Bello, Amina". More commas make a list."""
    cells = _cells(line)
    words = [_bare(each) for each in cells if not _NUMBER.fullmatch(each)]
    is_row = "\t" in line or _NUMBER.fullmatch(cells[0]) or len(words) <= 2
    return [" ".join(words)] if is_row else _split_sentence(line)


def _cells(line: str) -> list[str]:
    return [each.strip() for each in (line.split("\t") if "\t" in line else _SEPARATOR.split(line))]


def _bare(name: str) -> str:
    """Strip a list's number or bullet, a spreadsheet's quotes, and a chat's bold or italics."""
    name = _BULLET.sub("", name.strip(' "“”*_~')).strip(' "“”*_~')
    return "" if _NUMBER.fullmatch(name) else name
