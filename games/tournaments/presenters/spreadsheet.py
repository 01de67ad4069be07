"""The standings as CSV, in which a spreadsheet takes every name for text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from django.utils.formats import get_format
from django.utils.translation import gettext as _

from games.tournaments.models import Entrant
from games.tournaments.presenters import tables, words
from games.tournaments.round_results import Round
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
    """The last two columns are there only if some player needs them."""
    figure, rounds = cache(tables.figure), state.rounds

    def scored(each: Round, entrant_id: int) -> str:
        result = each.results.get(entrant_id)
        if result is None or state.struck & {entrant_id, result.opponent}:
            return ""
        has_result = result.outcome is not Outcome.GOING_ON or any(
            pairing.result for pairing in each.pairings_of(entrant_id)
        )
        return figure(result.points) if has_result else ""

    def note(entrant: Entrant) -> str:
        corrected = _("Round {number} was corrected")
        numbers = (each.number for each in rounds if entrant.pk in each.corrected)
        notes = [words.note_on(state, entrant), *(corrected.format(number=n) for n in numbers)]
        return ". ".join(filter(None, notes))

    head = [_("Rank"), _("Name"), _("Points"), words.tiebreak_name(state.tournament)]
    rows: list[list[object]] = [
        [*head, *(_("Round {number}").format(number=r.number) for r in rounds)]
    ]
    for entrant, rank, points, tiebreak in state.rows:
        scores = (scored(each, entrant.pk) for each in rounds)
        rows.append([rank, as_text(entrant.name), figure(points), figure(tiebreak), *scores])
    for title, cells in (
        (_("Forfeits"), [state.forfeit_points_of(row.entrant.pk) or "" for row in state.rows]),
        (_("Note"), [note(row.entrant) for row in state.rows]),
    ):
        if any(cells):
            rows = [[*row, cell] for row, cell in zip(rows, [title, *cells], strict=True)]
    return write_csv(rows)


def write_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """Excel needs the byte order mark, and semicolons where a comma marks the decimals."""
    text, delimiter = io.StringIO(), ";" if get_format("DECIMAL_SEPARATOR") == "," else ","
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def as_text(name: str) -> str:
    """Put an apostrophe before what could be a formula, a number, a date or a truth value.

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
    """It is no currency, such as R, kr or FCFA, and begins no month or day of the week."""
    if len(word) < 3 or (word.isupper() and len(word) <= 4):
        return False
    is_latin = unicodedata.name(word[0], "").startswith("LATIN")
    return is_latin and f" {word.casefold()}" not in _CALENDAR


def _unaccented(text: str) -> str:
    return "".join(
        each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each)
    )
