"""Joining, and every button of a host's or a player's."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.exceptions import Conflict, Invalid, NotYours
from games.players import rate_limits, visitors
from games.players.visitors import visitor_of
from games.tournaments.models import Entrant, Pairing, Standing, Tournament
from games.tournaments.services import entries, results, rounds
from games.tournaments.services.change import changing
from games.tournaments.state import find_tournament
from games.tournaments.views.forms import nickname_in, pause_in
from games.tournaments.views.pages import render_player, render_tournament
from games.tournaments.views.shared import current_state, number_in

_OWN_CHOICES = {"withdraw": Standing.WITHDRAWN, "sit-out": Standing.RESTING, "return": Standing.IN}
_ABOUT_A_PLAYER = ("rename", "remove", "readmit", "hand-over")
_HOSTS = ("next-round", "add-round", "pause", "finish", "again", "result", *_ABOUT_A_PLAYER)


@require_POST
def join(request: HttpRequest, tournament_id: str) -> HttpResponse:
    rate_limits.consume(request, rate_limits.ACTIONS)
    tournament = find_tournament(tournament_id)
    try:
        nickname = nickname_in(request)
        if not (visitor_of(request).player_id or visitors.pending_player_id(request)):
            entries.check_joinable(tournament)  # Before a player is stored.
        entries.join(tournament_id, visitors.get_or_create_player(request).pk, nickname)
    except (Conflict, Invalid, NotYours) as refusal:
        return render_tournament(request, tournament_id, refusal)
    return redirect(tournament)


@require_POST
def act(request: HttpRequest, tournament_id: str) -> HttpResponse:
    rate_limits.consume(request, rate_limits.ACTIONS)
    action, player_id = request.POST.get("action", ""), visitor_of(request).player_id
    about = None
    try:
        if action in _OWN_CHOICES:
            return _choose(tournament_id, player_id, _OWN_CHOICES[action])
        if action not in _HOSTS:
            raise Invalid(_("There is no such action."))
        _require_host(find_tournament(tournament_id), player_id)
        about = number_in(request.POST, "player") if action in _ABOUT_A_PLAYER else None
        if action == "next-round":
            rate_limits.consume(request, rate_limits.GAMES)
            _draw = current_state(tournament_id).next_draw  # Now, while no lock is held.
        elif action == "add-round":
            rounds.can_add_round(current_state(tournament_id))  # Likewise.
        elif action == "again":
            rate_limits.consume(request, rate_limits.TOURNAMENTS)
        with changing(tournament_id) as tournament:
            _require_host(tournament, player_id)
            _perform(request, tournament, action)
    except (Conflict, Invalid, NotYours) as refusal:
        if about:
            return render_player(request, tournament_id, about, refusal)
        return render_tournament(request, tournament_id, refusal)
    if about:
        return redirect("tournament-player", tournament_id, about)
    return redirect("tournament", tournament.sequel_id if action == "again" else tournament_id)


def _choose(tournament_id: str, player_id: int | None, standing: Standing) -> HttpResponse:
    with changing(tournament_id) as tournament:
        if (entrant := tournament.entrants.filter(player=player_id or 0).first()) is None:
            raise NotYours(_("You are not in this tournament."))
        entries.set_standing(tournament, entrant, standing)
    return redirect(tournament)


def _require_host(tournament: Tournament, player_id: int | None) -> None:
    if not tournament.is_hosted_by(player_id):
        raise NotYours(_("Only the host can do that."))


def _perform(request: HttpRequest, tournament: Tournament, action: str) -> None:
    fields = request.POST
    match action:
        case "next-round":
            rounds.start_round(tournament, number_in(fields, "round"))
        case "add-round":
            rounds.add_round(tournament, number_in(fields, "added"))
        case "pause":
            rounds.set_pause(tournament, pause_in(request))
        case "finish":
            rounds.finish(tournament)
        case "again":
            rounds.play_again(tournament)
        case "result":
            if (result := fields.get("result", "")) not in results.RESULTS:
                raise Invalid(_("A result is black, white or draw."))
            results.set_result(_pairing(request, tournament), result, fields.get("seen"))
        case "rename":
            entries.rename(tournament, _entrant(request, tournament), nickname_in(request))
        case "remove":
            entries.remove(tournament, _entrant(request, tournament))
        case "readmit":
            entries.readmit(tournament, _entrant(request, tournament))
        case "hand-over":
            entries.make_code(tournament, _entrant(request, tournament))


def _entrant(request: HttpRequest, tournament: Tournament) -> Entrant:
    if entrant := tournament.entrants.filter(pk=number_in(request.POST, "player") or 0).first():
        return entrant
    raise Invalid(_("That player is not in this tournament."))


def _pairing(request: HttpRequest, tournament: Tournament) -> Pairing:
    """One whose game was never played, or has been deleted, is named by its own number."""
    if number := number_in(request.POST, "pairing"):
        found = tournament.pairings.filter(pk=number)
    else:
        found = tournament.pairings.filter(game=request.POST.get("game") or "?")
    if pairing := found.first():
        return pairing
    raise Invalid(_("That game is not in this tournament."))
