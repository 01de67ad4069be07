"""What the tournament's page says to one player, and to the host."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models.clock import MILLISECOND
from games.storage import steady_time
from games.tournaments.models import BYE, Entrant, Standing
from games.tournaments.presenters import tables, words
from games.tournaments.services.rounds import can_add_round
from games.tournaments.state import TournamentState

_GIVEN_UP_AFTER = timedelta(days=1)
_WAIT_AFTER_FINISH = timedelta(hours=1)  # In which the host may add a round, or play again.


class Choice(NamedTuple):
    label: str
    action: str


@dataclass(frozen=True)
class You:
    title: str
    detail: str = ""
    game: str | None = None
    way_back: Choice | None = None
    is_waiting: bool = False


def present_news(state: TournamentState, player_id: int | None) -> dict[str, Any]:
    """For tournaments/partials/news.html, whose pieces the page holds too."""
    tournament = state.tournament
    is_host, entrant = tournament.is_hosted_by(player_id), state.entrant_of(player_id)
    row = state.row_of.get(entrant.pk) if entrant else None
    return {
        "tournament": tournament,
        # The page's forms hang on these, so it loads itself again when they change.
        "shape": f"{is_host}-{entrant and entrant.pk}-{tournament.is_finished}",
        "progress": words.progress_of(state),
        "countdown_ms": countdown_ms(state),
        "is_host": is_host,
        "entrant": entrant,
        "you": entrant and _you(state, entrant),
        "place": row and tables.present_place(state, row),
        "watch": next((pairing.game_id for pairing in state.latest if pairing.is_live), None),
        "why_not_start": _why_not_start(state),
        "next_round": tournament.round + 1,
        "is_last_round": 0 < tournament.round >= state.last_round,
        "added_round": state.last_round + 1 if is_host and can_add_round(state) else None,
        "standings": tables.render_standings(state),
        "round": tables.render_round(state, is_host),
    }


def present_call(state: TournamentState, entrant: Entrant | None) -> dict[str, Any]:
    """The game to go to. With `over`, no other page need wait for one, but at any `sequel`."""
    tournament = state.tournament
    game = state.live_game_of(entrant.pk) if entrant else None
    is_out = entrant is None or entrant.standing in (Standing.WITHDRAWN, Standing.REMOVED)
    patience = _WAIT_AFTER_FINISH if tournament.is_finished else _GIVEN_UP_AFTER
    is_idle = timezone.now() - tournament.updated_at > patience
    if tournament.sequel_id and not is_out:
        return {"game": None, "over": True, "sequel": tournament.sequel_id}
    return {"game": game, "over": not game and (is_out or is_idle)}


def countdown_ms(state: TournamentState) -> int | None:
    due_at = state.tournament.next_round_at
    return None if due_at is None else max((due_at - steady_time.now()) // MILLISECOND, 0)


def _why_not_start(state: TournamentState) -> str:
    """Why the host cannot start a round now."""
    if state.games_going:
        return _("Games are still going on. Wait for them, or decide them.")
    return _("A round needs at least two players.") if len(state.ready) < 2 else ""


def _you(state: TournamentState, entrant: Entrant) -> You:
    tournament = state.tournament
    if entrant.standing == Standing.REMOVED:
        return You(_("The host has removed you from this tournament."))
    if tournament.is_finished:
        has_won = state.row_of[entrant.pk].rank == 1 and state.row_of[entrant.pk].points
        return You(_("You won the tournament!") if has_won else _("Thank you for playing"))
    if game := state.live_game_of(entrant.pk):
        return You(_("Your game is going on"), game=game)
    match entrant.standing:
        case Standing.ABSENT:
            detail = _("You made no first move in time, so you are left out until you come back.")
            return You(_("Are you still here?"), detail, way_back=Choice(_("I am back"), "return"))
        case Standing.WITHDRAWN:
            return You(_("You have withdrawn"), way_back=Choice(_("Come back"), "return"))
        case Standing.RESTING:
            way_back = Choice(_("Play it after all"), "return")
            return You(_("You sit the next round out"), way_back=way_back, is_waiting=True)
    return _waiting(state, entrant)


def _waiting(state: TournamentState, entrant: Entrant) -> You:
    tournament = state.tournament
    stay = _("Keep this page open. Your game will open by itself.")
    if tournament.is_open:
        return You(_("You are in"), stay, is_waiting=True)
    if tournament.round >= state.last_round:
        stay = _("This is the last round.")
    pairings = state.latest_of(entrant.pk)
    if not pairings and tournament.round >= state.last_round:
        return You(
            _("No round is left for you"), _("You play if the host adds one."), is_waiting=True
        )
    if not pairings:
        title = _("You play from the next round")
    elif pairings[0].result == BYE:
        title = _("You have a bye this round") if tournament.is_swiss else _("You rest this round")
    else:
        title = (
            _("Waiting for the others") if state.games_going else _("Waiting for the next round")
        )
    return You(title, stay, is_waiting=True)
