"""Everyone's result in every round, on one sheet of paper."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Game
from games.presenters.seats import say_points
from games.tournaments.presenters import tables, words
from games.tournaments.sheet import Line, Sheet


class Cell(NamedTuple):
    score: str
    side: str = ""
    opponent: int | None = None  # Their row.
    href: str = ""
    label: str = ""


def present_cross_table(sheet: Sheet) -> list[tuple[tables.Place, list[list[Cell]]]]:
    numbers = {row.entrant.pk: number for number, row in enumerate(sheet.rows, start=1)}
    games = Game.objects.filter(pk__in=sheet.tournament.pairings.values("game"))
    reviewable = set(games.filter(ply__gt=0).exclude(result="").values_list("pk", flat=True))

    def cell(line: Line, entrant_id: int) -> Cell:
        points = sheet.points_in(line, entrant_id)
        if (opponent := line.opponent_of(entrant_id)) is None:
            return Cell(say_points(points), label=_("Bye"))
        score = say_points(points) if line.result else "…"
        label = _("{score} against {name}").format(score=score, name=sheet.entrants[opponent].name)
        if line.corrected:
            score += "*"
        elif line.is_forfeit:
            score = "+" if points else "−"
        href = f"/g/{line.game_id}{'/review' * (line.game_id in reviewable)}" * bool(line.game_id)
        label = f"{label}. {words.remark_on(line)}".strip()
        return Cell(score, line.side_of(entrant_id), numbers[opponent], href, label)

    return [
        (
            tables.present_place(sheet, row),
            [
                [cell(line, row.entrant.pk) for line in lines]
                for lines in sheet.lines_of[row.entrant.pk]
            ],
        )
        for row in sheet.rows
    ]
