"""Everyone's result in every round. A large table has a page for each few rounds."""

from collections.abc import Sequence

from django.core.paginator import Page, Paginator
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.models import Game
from games.presenters.seats import format_points
from games.tournaments.presenters import tables, words
from games.tournaments.round_results import PairingRow, Round
from games.tournaments.state import TournamentState

MAX_CELLS = 2000  # Ten rounds of 200 players, or a whole round robin of 44.

# A template would take five times as long over so many cells.
_BYE = "<span><b>{score}</b> <small>{label}</small></span>"
_STRUCK = "<s>{}</s>"
_GAME = (
    '<b>{score}</b> <small class="sits {side}">{opponent}</small>'
    '<span class="unseen"> {label}</span>'
)
_LINKED = '<a href="{href}" title="{label}">' + _GAME + "</a>"
_UNLINKED = f"<span>{_GAME}</span>"


def page_of_rounds(state: TournamentState, number: str | None) -> "Page[Round]":
    cells_in_a_round = max(len(state.rows), 1) * state.tournament.games
    return Paginator(state.rounds, max(MAX_CELLS // cells_in_a_round, 1)).get_page(number)


def pages_near(page: "Page[Round]") -> "list[Page[Round] | None]":
    """Return the pages to link to. None stands for those that are left out."""
    numbers = page.paginator.get_elided_page_range(page.number, on_each_side=2, on_ends=1)
    return [page.paginator.page(each) if isinstance(each, int) else None for each in numbers]


def present_cross_table(
    state: TournamentState, rounds: Sequence[Round]
) -> list[tuple[tables.Place, SafeString, int]]:
    """Return each player, their cells for those rounds, and their points from leavers."""
    numbers = {row.entrant.pk: number for number, row in enumerate(state.rows, start=1)}
    shown = state.tournament.pairings.filter(round__in=[each.number for each in rounds])
    games = Game.objects.filter(pk__in=shown.values("game"))
    reviewable = set(games.filter(ply__gt=0).exclude(result="").values_list("pk", flat=True))
    against = _("{score} against {name}")

    def cell(pairing: PairingRow, entrant_id: int) -> str:
        points = state.rounds[pairing.round - 1].points_in(pairing, entrant_id)
        if (opponent := pairing.opponent_of(entrant_id)) is None:
            score = format_points(points) if state.tournament.is_swiss else ""
            return format_html(_BYE, score=score, label=words.bye_label(state.tournament))
        score = format_points(points) if pairing.result else "…"
        label = against.format(score=score, name=state.entrants[opponent].name)
        if pairing.corrected:
            score += "*"
        elif pairing.is_forfeit:
            score = "+" if points else "−"
        return format_html(
            _LINKED if pairing.game_id else _UNLINKED,
            href=f"/g/{pairing.game_id}{'/review' * (pairing.game_id in reviewable)}",
            label=f"{label}. {words.remark_on(state, pairing)}".strip(),
            score=format_html(_STRUCK, score) if state.is_struck(pairing) else score,
            side=pairing.side_of(entrant_id),
            opponent=numbers[opponent],
        )

    columns = [each.by_entrant() for each in rounds]

    def cells(entrant_id: int) -> SafeString:
        played = (column.get(entrant_id, ()) for column in columns)
        contents = (
            "".join(cell(pairing, entrant_id) for pairing in pairings) for pairings in played
        )
        return mark_safe("".join(f"<td>{content}</td>" for content in contents))

    return [
        (
            tables.present_place(state, row),
            cells(row.entrant.pk),
            state.forfeit_points_of(row.entrant.pk),
        )
        for row in state.rows
    ]
