"""Following a private link, which signs this browser in as its owner, and offering to make one."""

import re
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.exceptions import Conflict, Invalid
from games.models import Game, Kind, Player
from games.models.game import ID_PATTERN
from games.players import browsers, visitors
from games.players.visitors import visitor_of
from games.services import invitations, players

_GAME_LINK = re.compile(f"/g/({ID_PATTERN})")
_OFFER_SESSION_KEY = "joined"


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def follow(request: HttpRequest) -> HttpResponse:
    visitor, pasted = visitor_of(request), request.POST.get("token", "")
    token = pasted.rpartition("#")[2].strip()  # It may be the whole link.
    game_id = request.POST.get("game") or request.GET.get("game", "")
    game_link = None if "/continue#" in pasted else _GAME_LINK.search(pasted)
    context: dict[str, object] = {
        "has_games": visitor.player_id or visitors.pending_player_id(request),
        "token": "" if game_link else token,
        "game_id": game_link[1] if game_link else game_id,
    }
    if request.method != "POST":
        return render(request, "continue.html", context)
    if game_link:
        context["refusal"] = _(
            "That is a game’s link, not a private link. Make one under Devices and privacy, "
            "in the browser where you took your seat."
        )
        return render(request, "continue.html", context, status=HTTPStatus.UNPROCESSABLE_ENTITY)
    request_hash = visitors.first_request_hash(request)
    try:
        if "free_seat" in request.POST:
            device = invitations.free_seats_and_follow_link(token, visitor, request_hash)
        else:
            device = players.follow_link(
                token, visitor, request_hash, "no_games" not in request.POST
            )
    except (Conflict, Invalid) as refusal:
        context["refusal"] = refusal
        if shared := invitations.games_against_owner(token, visitor.player_id):
            context["shared_game"] = min(shared, key=invitations.can_reopen)
            context["can_free_seat"] = all(map(invitations.can_reopen, shared))
            context["game_id"] = shared[0].id
        return render(request, "continue.html", context, status=refusal.status)
    visitors.sign_in(request, device)
    device.refresh_from_db()  # A merge has given it another player.
    return redirect(_destination(device.player_id, game_id))


def offer_if_seat_at_risk(request: HttpRequest, game: Game, player: Player) -> None:
    """Offer a private link on the game's page, if the game is slow or the browser is in an app."""
    is_at_risk = game.days or browsers.is_inside_an_app(request.headers.get("User-Agent", ""))
    if is_at_risk and game.is_friendly and not player.links.exists():
        request.session[_OFFER_SESSION_KEY] = game.id


def is_offered(request: HttpRequest, game: Game) -> bool:
    """Return whether to show that offer, which is shown only once."""
    return request.session.get(_OFFER_SESSION_KEY) == game.id and bool(
        request.session.pop(_OFFER_SESSION_KEY)
    )


def _destination(player_id: int, game_id: str) -> str:
    """Return the game that the visitor came from, else their only game in play with a friend."""
    games = Game.objects.of(player_id)
    found = games.filter(pk=game_id) or games.live().filter(kind=Kind.FRIEND)[:2]
    return found[0].get_absolute_url() if len(found) == 1 else reverse("games")
