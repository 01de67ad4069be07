"""The projector: one page of boards and one of names, whatever the size of the tournament."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from engine.rules import Side
from engine.rules.notation import read_position
from games.models import Game
from games.presenters.audience import Audience
from games.presenters.board import Board
from games.presenters.cards import board_of
from games.presenters.seats import Seat, present_seat
from games.storage import steady_time
from games.tournaments.models import Standing
from games.tournaments.presenters import tables, words
from games.tournaments.presenters.personal import countdown_ms
from games.tournaments.round_results import PairingRow
from games.tournaments.state import TournamentState

Item = TypeVar("Item")

BOARDS = 6
PLACES = 8
NAMES = 24  # Before the start, when there is nothing else to say of them.
SHARING_A_STEP = 3

_FACES = {"black": ("1", "0"), "white": ("0", "1"), "draw": ("½", "½")}


class ProjectorTable(NamedTuple):
    board: Board
    seats: list[tuple[Seat, str]]  # White's first, each with its score once there is one.


def present_screen(state: TournamentState, turn: int) -> dict[str, Any]:
    """`turn` counts the pages that have been shown."""
    tournament = state.tournament
    shown = [row for row in state.rows if row.entrant.standing != Standing.REMOVED]
    rows, names_page = _page_of(shown, NAMES if tournament.is_open else PLACES, turn)
    pairings, boards_page = _page_of(
        [] if tournament.is_finished else _on_show(state), BOARDS, turn
    )
    games = Game.objects.in_bulk([pairing.game_id for pairing in pairings])
    return {
        "tournament": tournament,
        "progress": words.progress_of(state),
        "countdown_ms": countdown_ms(state),
        "places": tables.present_places(state, rows),
        "names_page": names_page,
        "tables": [
            _table(games[pairing.game_id], pairing)
            for pairing in pairings
            if pairing.game_id in games
        ],
        "boards_page": boards_page,
        "podium": [
            (rank, sharing[:SHARING_A_STEP], len(sharing[SHARING_A_STEP:]))
            for rank, sharing in tables.present_podium(state)
        ],
    }


def _on_show(state: TournamentState) -> list[PairingRow]:
    """Each board's latest game. If they do not all fit, those that are over make way."""
    latest = list({pairing.board: pairing for pairing in state.latest if pairing.game_id}.values())
    live = [pairing for pairing in latest if pairing.is_live]
    return live if live and len(latest) > BOARDS else latest


def _page_of(items: Sequence[Item], size: int, turn: int) -> tuple[Sequence[Item], str]:
    pages = -(-len(items) // size)
    if pages <= 1:
        return items, ""
    page = turn % pages
    return items[page * size : (page + 1) * size], f"{page + 1}/{pages}"


def _table(game: Game, pairing: PairingRow) -> ProjectorTable:
    position, now = read_position(game.position), steady_time.now()
    result = pairing.corrected or game.result
    scores = _FACES.get(result, ("0", "0") if result else ("", ""))
    seats = [
        (present_seat(game, position, side, Audience((), ""), now), scores[side])
        for side in (Side.WHITE, Side.BLACK)
    ]
    return ProjectorTable(board_of(game), seats)
