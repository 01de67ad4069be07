"""The standings as CSV, in which a spreadsheet takes every name for text."""

import csv
import io
import re
import unicodedata
from functools import cache

from django.utils.formats import get_format
from django.utils.translation import gettext as _

from games.tournaments.presenters import tables, words
from games.tournaments.state import TournamentState
from games.tournaments.systems.tiebreaks import Outcome

# Where a cell may begin, if the reader's spreadsheet expects the other separator.
_INNER_FORMULA = re.compile(r"(?<=[,;])(?=[\s\"]*[=+\-@＝＋－＠])")
# A spreadsheet reads dates and truth values in its own language, which need not be the site's.
# These are English, French, Hausa, German, Spanish, Italian, Dutch and Portuguese.
_CALENDAR = """
    january february march april may june july august september october november december
    janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre janairu
    faburairu maris afirilu mayu yuni yuli agusta satumba oktoba nuwamba disamba januar februar
    marz juni juli oktober dezember enero febrero marzo abril mayo junio julio agosto septiembre
    octubre noviembre diciembre gennaio febbraio aprile maggio giugno luglio settembre ottobre
    dicembre januari februari maart mei augustus janeiro fevereiro marco maio junho julho
    setembro outubro novembro dezembro mrt mrz sunday monday tuesday wednesday thursday friday
    saturday dimanche lundi mardi mercredi jeudi vendredi samedi
"""
_TRUTH_VALUE = re.compile(
    "true|false|vrai|faux|wahr|falsch|verdadero|falso|vero|waar|onwaar|verdadeiro", re.IGNORECASE
)


def present_csv(state: TournamentState) -> bytes:
    """Excel needs the byte order mark, and semicolons where a comma marks the decimals."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if get_format("DECIMAL_SEPARATOR") == "," else ",")
    rounds = (_("Round {number}").format(number=each.number) for each in state.rounds)
    writer.writerow(
        [_("Rank"), _("Name"), _("Points"), words.tiebreak_name(state.tournament), *rounds]
    )
    figure = cache(tables.figure)

    def scored(entrant_id: int) -> list[str]:
        cells = []
        for each in state.rounds:
            result = each.results.get(entrant_id)
            has_result = result and (
                result.outcome is not Outcome.GOING_ON
                or any(pairing.result for pairing in each.pairings_of(entrant_id))
            )
            cells.append(figure(result.points) if result and has_result else "")
        return cells

    for entrant, rank, points, tiebreak in state.rows:
        name = as_text(entrant.name)
        writer.writerow([rank, name, figure(points), figure(tiebreak), *scored(entrant.pk)])
    return text.getvalue().encode("utf-8-sig")


def as_text(name: str) -> str:
    """Puts an apostrophe before what could be a formula, a number, a date or a truth value.

    A name that begins with an apostrophe gets one too, so a program may always drop the first.
    """
    guarded = _INNER_FORMULA.sub("'", name)
    is_text = name[:1].isalpha() and (guarded != name or _is_plain_text(name))
    return guarded if is_text else f"'{guarded}"


def _is_plain_text(name: str) -> bool:
    if _TRUTH_VALUE.fullmatch(name):
        return False
    if not any(character.isnumeric() and not character.isalpha() for character in name):
        return True
    return any(map(_is_ordinary_word, re.findall(r"[^\W\d_]+", _unaccented(name))))


def _is_ordinary_word(word: str) -> bool:
    """One that is no currency, such as R, kr or FCFA, and begins no month or day of the week."""
    if len(word) < 3 or (word.isupper() and len(word) <= 4):
        return False
    is_latin = unicodedata.name(word[0], "").startswith("LATIN")
    return is_latin and f" {word.casefold()}" not in _CALENDAR


def _unaccented(text: str) -> str:
    return "".join(
        each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each)
    )
