"""Finds the names in a chat message, or in cells that were copied from a spreadsheet.

It has to guess, so the forms show what it read before they save it.
"""

import re
import unicodedata
from itertools import zip_longest

# Chat apps put "[12/03, 10:15] Sender: " or "12/03/26, 10:15 - Sender: " before a copied message.
_CHAT_HEADER = re.compile(r"^\[?\d[\d/.,: -]{6,24}(?:[ap]\.?m\.?)?(?:\]| -) [^:]{1,40}: ", re.I)
_BULLET = re.compile(r"^(?:\(?\d{1,3} ?[.):\]-]|\d{1,3} |\(?[a-z]\)|\[[ x]?\]|[-–—*•·>]+ )\s*")
_NEXT_NUMBER = re.compile(r" (?=\d{1,3}[.)] ?\w)")
_PHONE = re.compile(r"[-–:( ]{0,4}\+?\d[\d -]{6,20}\d\)?")
_SEPARATOR = re.compile(r"[,;،，、]")
_AND = re.compile(r" (?:and|et|da|&) ")
_NO_LETTER = re.compile(r"[\d\W]*")
_NAME_HEADING = re.compile(
    r"((full|first|last|other|pupil|student)\W?s? )?names?( of \w+)?|surname|pupils?|students?"
    r"|(pré)?noms?( et prénoms?| complet)?|élèves?|suna(ye)?|ɗalibai",
    re.IGNORECASE,
)
# This is what a register's other columns hold: numbers, codes, initials, sex and attendance.
_OTHER_CELL = re.compile(
    r"\S*\d\S*|[\d\W]*|\w|\w{1,5} ?\d\w?"
    r"|(fe)?male|boy|girl|pr[eé]sente?|absente?|late|yes|no|oui|non",
    re.IGNORECASE,
)


def split_list(text: str) -> list[str]:
    plain = re.sub("[\u00a0\u202f]", " ", re.sub("[\ufeff\u200b\u200e\u200f\u2060]", "", text))
    lines = (_CHAT_HEADER.sub("", each.strip(" ")) for each in plain.splitlines())
    listed = [each for each in lines if each.strip() and not each.rstrip("*_ \t").endswith(":")]
    if len(listed) > 1 and (table := _as_table(listed)):
        names = table
    else:
        names = [name for each in listed for name in _split_line(each, is_alone=len(listed) == 1)]
    return [name for each in names if (name := _bare(each))]


def _as_table(lines: list[str]) -> list[str]:
    """Join the columns that hold names, or return nothing if the lines are no table."""
    has_tabs = any("\t" in each for each in lines)
    rows = [re.split("\t" if has_tabs else _SEPARATOR, each) for each in lines]
    columns = [[cell.strip(' "') for cell in each] for each in zip_longest(*rows, fillvalue="")]
    if named := [each[1:] for each in columns if _NAME_HEADING.fullmatch(each[0])]:
        return list(map(" ".join, zip(*named, strict=True)))
    named = [each for each in columns if _holds_names(each)]
    is_table = has_tabs or (len(set(map(len, rows))) == 1 and len(named) < len(columns))
    return list(map(" ".join, zip(*named, strict=True))) if is_table else []


def _holds_names(column: list[str]) -> bool:
    filled = [cell for cell in column if cell]
    return 2 * sum(bool(_OTHER_CELL.fullmatch(cell)) for cell in filled) < len(filled)


def _split_line(line: str, *, is_alone: bool) -> list[str]:
    """Among other lines, "Bello, Amina" is one name. More commas, or a label, make a list."""
    if _BULLET.match(line) and len(numbered := _NEXT_NUMBER.split(line)) > 1:
        return [each.rstrip(",;") for each in numbered]
    unlabelled = _PHONE.sub("", line).rpartition(": ")[2]
    *others, last = _SEPARATOR.split(unlabelled.replace("\t", ",").strip(",; "))
    if not others:
        return [last]
    if len(others) == 1 and not (is_alone or ": " in line):
        return [f"{others[0]} {last}"]
    return [*others, *_AND.split(last.rstrip("."))]


def _bare(name: str) -> str:
    """Strip numbering, phone numbers, emoji, quotes and a chat's bold or italics."""
    pictures = "".join(each for each in set(name) if unicodedata.category(each) in ("So", "Sk"))
    marks = f' \t"“”*_~•\ufe0f{pictures}'
    name = " ".join(_PHONE.sub("", _BULLET.sub("", name.strip(marks))).strip(marks).split())
    return "" if _NO_LETTER.fullmatch(name) else name
