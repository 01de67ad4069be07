"""Joining, and every button of a host's or a player's."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.exceptions import Conflict, Invalid, NotYours
from games.players import rate_limits, visitors
from games.players.visitors import visitor_of
from games.tournaments import names
from games.tournaments.models import Entrant, Pairing, Standing, Tournament
from games.tournaments.services import entries, phones, real_boards, results, rounds
from games.tournaments.services.change import changing
from games.tournaments.state import find_tournament
from games.tournaments.views.forms import names_in, nickname_in, pause_in
from games.tournaments.views.pages import render_player, render_tournament
from games.tournaments.views.shared import current_state, number_in, numbers_in

_OWN_CHOICES = {"withdraw": Standing.WITHDRAWN, "sit-out": Standing.RESTING, "return": Standing.IN}
_ABOUT_A_PLAYER = ("rename", "withdraw", "remove", "readmit", "hand-over", "release", "merge")
_HOSTS = ("next-round", "add-round", "pause", "finish", "again", "result", "add", *_ABOUT_A_PLAYER)


@require_POST
def join(request: HttpRequest, tournament_id: str) -> HttpResponse:
    rate_limits.consume(request, rate_limits.ACTIONS)
    tournament = find_tournament(tournament_id)
    try:
        nickname, member_id = nickname_in(request), number_in(request.POST, "member")
        # A stranger who is refused must leave no player behind.
        if not (visitor_of(request).player_id or visitors.pending_player_id(request)):
            if member_id is None:
                entries.check_joinable(tournament)
                entries.check_nickname(tournament, nickname)
            else:
                phones.check_member(tournament, None, member_id)
        player_id = visitors.get_or_create_player(request).pk
        if member_id is None:
            entries.join(tournament_id, player_id, nickname)
        else:
            phones.join_as_member(tournament_id, player_id, member_id)
    except (Conflict, Invalid, NotYours) as refusal:
        return render_tournament(request, tournament_id, refusal)
    return redirect(tournament)


@require_POST
def act(request: HttpRequest, tournament_id: str) -> HttpResponse:
    rate_limits.consume(request, rate_limits.ACTIONS)
    action, player_id = request.POST.get("action", ""), visitor_of(request).player_id
    about = None
    try:
        if action in _OWN_CHOICES and not (action == "withdraw" and "player" in request.POST):
            return _choose(request, tournament_id, _OWN_CHOICES[action])
        if action == "one-device":
            return _play_on_one_device(request, tournament_id)
        if action not in _HOSTS:
            raise Invalid(_("There is no such action."))
        _require_host(tournament := find_tournament(tournament_id), player_id)
        about = number_in(request.POST, "player") if action in _ABOUT_A_PLAYER else None
        member_ids = _before_the_lock(request, tournament, action)
        with changing(tournament_id) as tournament:
            _require_host(tournament, player_id)
            _perform(request, tournament, action, member_ids)
    except (Conflict, Invalid, NotYours) as refusal:
        if about:
            return render_player(request, tournament_id, about, refusal)
        return render_tournament(request, tournament_id, refusal)
    if about:
        shown = number_in(request.POST, "into") if action == "merge" else about
        return redirect("tournament-player", tournament_id, shown)
    if action == "result" and tournament.latest_pairings.filter(played="").exists():
        return redirect(f"{tournament.get_absolute_url()}#round")  # The next result is there.
    return redirect("tournament", tournament.sequel_id if action == "again" else tournament_id)


def _choose(request: HttpRequest, tournament_id: str, standing: Standing) -> HttpResponse:
    with changing(tournament_id) as tournament:
        entrant = tournament.entrants.filter(player=visitor_of(request).player_id or 0).first()
        if entrant is None:
            raise NotYours(_("You are not in this tournament."))
        entries.set_standing(tournament, entrant, standing)
    return redirect(tournament)


def _play_on_one_device(request: HttpRequest, tournament_id: str) -> HttpResponse:
    if (player_id := visitor_of(request).player_id) is None:
        raise NotYours(_("That is not one of your games."))
    game_id = request.POST.get("game") or "?"
    real_boards.play_on_one_device(tournament_id, game_id, player_id)
    return redirect("game", game_id)


def _require_host(tournament: Tournament, player_id: int | None) -> None:
    if player_id not in tournament.host_ids():
        raise NotYours(_("Only the host can do that."))


def _before_the_lock(request: HttpRequest, tournament: Tournament, action: str) -> list[int]:
    """Do what is slow, or needs the club's lock. Return the members that `add` is to enter."""
    if action == "next-round":
        rate_limits.consume(request, rate_limits.GAMES)
        _pairings = current_state(tournament.pk).next_pairings  # The state caches it.
    elif action == "add-round":
        rounds.can_add_round(current_state(tournament.pk))
    elif action == "again":
        rate_limits.consume(request, rate_limits.TOURNAMENTS)
    elif action == "add":
        listed, member_ids = names_in(request), numbers_in(request.POST, "member")
        if not (listed or member_ids):
            raise Invalid(_("Give at least one name."))
        if tournament.club and listed:
            entries.check_joinable(tournament, 0)
            member_ids += [each.pk for each in tournament.club.add_members(listed)]
        return member_ids
    return []


def _perform(
    request: HttpRequest, tournament: Tournament, action: str, member_ids: list[int]
) -> None:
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
        case "result" if "absent" in fields:
            results.set_no_show(_pairing(request, tournament), fields.get("absent", ""))
        case "result":
            if (result := results.RESULTS.get(fields.get("result", ""))) is None:
                raise Invalid(_("A result is black, white, draw or none."))
            results.set_result(_pairing(request, tournament), result, fields.get("seen"))
        case "add" if member_ids:
            real_boards.add_members(tournament, member_ids)
        case "add":
            # A second press on a pasted list adds nobody. One `nickname` is always a new player.
            added = tournament.entrants.filter(added_by_host=True).values_list("name", flat=True)
            known = [] if nickname_in(request) else added
            real_boards.add_names(tournament, names.new_among(names_in(request), known))
        case _:
            _perform_on(request, tournament, action, _entrant(request, tournament, "player"))


def _perform_on(
    request: HttpRequest, tournament: Tournament, action: str, entrant: Entrant
) -> None:
    match action:
        case "rename":
            entries.rename_and_bar(tournament, entrant, nickname_in(request))
        case "withdraw":
            if entrant.is_excluded:
                raise Conflict(_("Let this player back in first."))
            entries.set_standing(tournament, entrant, Standing.WITHDRAWN)
        case "remove":
            entries.remove(entrant)
        case "readmit":
            entries.readmit(tournament, entrant)
        case "hand-over":
            phones.make_code(tournament, entrant)
        case "release":
            phones.release(entrant)
        case "merge":
            phones.merge(tournament, entrant, _entrant(request, tournament, "into"))


def _entrant(request: HttpRequest, tournament: Tournament, field: str) -> Entrant:
    if entrant := tournament.entrants.filter(pk=number_in(request.POST, field) or 0).first():
        return entrant
    raise Invalid(_("That player is not in this tournament."))


def _pairing(request: HttpRequest, tournament: Tournament) -> Pairing:
    """A pairing whose game was never played, or has been deleted, is named by its own number."""
    if number := number_in(request.POST, "pairing"):
        found = tournament.pairings.filter(pk=number)
    else:
        found = tournament.pairings.filter(game=request.POST.get("game") or "?")
    if pairing := found.first():
        return pairing
    raise Invalid(_("That game is not in this tournament."))
