"""A tournament for programs: state.json, the standings for a spreadsheet, and the records."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.utils.formats import get_format, number_format
from django.utils.translation import gettext as _

from games.presenters.state import present_record
from games.refusals import NoSuchGame
from games.storage.snapshot import Snapshot
from games.tournaments.presenters import words
from games.tournaments.sheet import Sheet

# Where a cell may begin, if the reader's spreadsheet expects the other separator.
_FORMULA = re.compile(r"(^|[,;])(?=[\s\"]*[=+\-@＝＋－＠])")


def present_state(sheet: Sheet, player_id: int | None) -> dict[str, Any]:
    tournament, entrant = sheet.tournament, sheet.entrant_of(player_id)
    return {
        "id": tournament.pk,
        "name": tournament.name,
        "system": tournament.system,
        "status": tournament.status,
        "code": tournament.code,
        "last_round": sheet.last_round,
        "sequel": tournament.sequel_id,
        "host": tournament.is_hosted_by(player_id),
        "you": entrant and {"player": entrant.pk, "game": sheet.live_game_of(entrant.pk)},
        "players": [
            {
                "id": row.entrant.pk,
                "name": row.entrant.name,
                "points": row.points,
                "rank": row.rank,
                "tiebreak": row.tiebreak,
                "standing": row.entrant.standing,
            }
            for row in sheet.rows
        ],
        "rounds": [
            [
                {
                    "black": line.black_id,
                    "white": line.white_id,
                    "game": line.game_id,
                    "result": line.result or None,
                    "forfeit": line.is_forfeit,
                    "corrected": bool(line.corrected),
                }
                for line in lines
            ]
            for lines in sheet.rounds
        ],
    }


def present_csv(sheet: Sheet) -> bytes:
    """Excel needs the byte order mark, and semicolons where a comma marks the decimals."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if get_format("DECIMAL_SEPARATOR") == "," else ",")
    rounds = (_("Round {number}").format(number=lines[0].round) for lines in sheet.rounds)
    writer.writerow(
        [_("Rank"), _("Name"), _("Points"), words.tiebreak_name(sheet.tournament), *rounds]
    )
    for entrant, rank, points, tiebreak in sheet.rows:
        scored = (
            _figure(sum(sheet.points_in(line, entrant.pk) for line in lines))
            if any(line.result for line in lines)
            else ""
            for lines in sheet.lines_of[entrant.pk]
        )
        writer.writerow([rank, _as_text(entrant.name), _figure(points), _figure(tiebreak), *scored])
    return text.getvalue().encode("utf-8-sig")


def present_records(sheet: Sheet) -> Iterator[str]:
    for line in sheet.lines:
        tags = [("Event", sheet.tournament.name), ("Round", str(line.round))]
        tags += [("Corrected", line.corrected)] * bool(line.corrected)
        if line.game_id:
            with suppress(NoSuchGame):
                yield present_record(Snapshot.load(line.game_id), tags)


def _figure(number: float) -> str:
    return number_format(f"{number:g}")


def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a formula, a number or a date."""
    guarded = _FORMULA.sub(r"\1'", name)
    return f"'{guarded}" if guarded[:1].isdigit() else guarded
