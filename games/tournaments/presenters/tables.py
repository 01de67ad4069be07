"""The standings and the games, which are the same for everyone and so are rendered once."""

from collections.abc import Iterable
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.formats import number_format
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.presenters.seats import format_points
from games.tournaments.models import Standing
from games.tournaments.presenters import words
from games.tournaments.round_results import PairingRow
from games.tournaments.state import Row, TournamentState

PODIUM = 3


class Place(NamedTuple):
    id: str
    rank: int | None  # None before the first round.
    name: str
    points: str
    tiebreak: str
    note: str


class Board(NamedTuple):
    id: str
    round: int
    game: str | None
    black: str
    white: str  # Empty for a bye.
    score: str
    remark: str
    is_live: bool


def figure(number: float) -> str:
    """With every decimal, since a large tie-break has more than the usual six digits."""
    return number_format(f"{number:.12g}")


def present_place(state: TournamentState, row: Row) -> Place:
    entrant, tournament = row.entrant, state.tournament
    is_past = tournament.is_finished and entrant.standing != Standing.REMOVED
    return Place(
        str(entrant.pk),
        row.rank if tournament.round else None,
        entrant.name,
        format_points(row.points),
        figure(row.tiebreak),
        "" if is_past else str(words.STANDINGS.get(entrant.standing, "")),
    )


def present_places(state: TournamentState, rows: Iterable[Row]) -> list[Place]:
    return [present_place(state, row) for row in rows]


def present_podium(state: TournamentState) -> list[tuple[int, list[Place]]]:
    """Each step with all who share it."""
    if not state.tournament.is_finished:
        return []
    placed = (row for row in state.rows if row.points and row.entrant.standing != Standing.REMOVED)
    places = present_places(state, (row for row in placed if row.rank <= PODIUM))
    steps = (
        (rank, [each for each in places if each.rank == rank]) for rank in range(1, PODIUM + 1)
    )
    return [(rank, sharing) for rank, sharing in steps if sharing]


def present_board(state: TournamentState, pairing: PairingRow) -> Board:
    return Board(
        str(pairing.id),
        pairing.round,
        pairing.game_id,
        state.entrants[pairing.black_id].name,
        state.entrants[pairing.white_id].name if pairing.white_id else "",
        words.SCORES.get(pairing.result, ""),
        words.remark_on(pairing),
        pairing.is_live,
    )


def present_boards(state: TournamentState, pairings: Iterable[PairingRow]) -> list[Board]:
    """Without second games that have yet to begin, and with a bye only once."""
    begun = (pairing for pairing in pairings if pairing.game_id or pairing.result)
    return [
        present_board(state, pairing) for pairing in begun if pairing.white_id or pairing.leg == 1
    ]


def render_standings(state: TournamentState) -> SafeString:
    if (key := ("standings", get_language())) not in state.rendered:
        state.rendered[key] = _render(
            state,
            "standings",
            places=present_places(state, state.rows),
            podium=present_podium(state),
            tiebreak=words.tiebreak_name(state.tournament),
        )
    return state.rendered[key]


def render_round(state: TournamentState, is_host: bool) -> SafeString:
    if (key := ("round", get_language(), is_host)) not in state.rendered:
        boards = present_boards(state, state.latest)
        state.rendered[key] = _render(state, "round", boards=boards, is_host=is_host)
    return state.rendered[key]


def _render(state: TournamentState, name: str, **context: object) -> SafeString:
    context |= {"tournament": state.tournament, "url": state.tournament.get_absolute_url()}
    return render_to_string(f"tournaments/partials/{name}.html", context)
