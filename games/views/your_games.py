"""The list of a player's games, and removing one from it."""

from collections.abc import Mapping
from itertools import groupby
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from games.models import Game
from games.players.listing import Group, Listing
from games.players.visitors import visitor_of
from games.presenters.cards import GROUPS, present_card, present_filters
from games.services import removal
from games.views.options import answers_with_partial
from games.views.shared import audience_of

GAMES_PER_PAGE = 12


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    context = _page_of_games(request)
    if player_id := visitor_of(request).player_id:
        opponents = Listing(player_id).opponents()
        context["filters"] = opponents and present_filters(opponents, request.GET.dict())
    return render(request, "games.html", context)


@answers_with_partial
@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    return render(request, "partials/game_list.html", _page_of_games(request))


@require_http_methods(["GET", "HEAD", "POST"])
def remove(request: HttpRequest, game_id: str) -> HttpResponse:
    place = urlencode(_given(request.GET, "opponent", "result", "page"))
    back = reverse("games") + f"?{place}" * bool(place)
    player_id = visitor_of(request).player_id
    if (game := Game.objects.filter(pk=game_id).first()) is None:
        return redirect(back)  # A second tap, or Back.
    if request.method == "POST":
        removal.remove_for(player_id, game_id)
        return redirect(back)
    removal.check_removable(game, player_id)
    if game.is_hidden_from(player_id):
        return redirect(back)
    context = {
        "removed": game,
        "card": present_card(game, audience_of(request, game)),
        "back": back,
    }
    return render(request, "remove.html", context)


def _page_of_games(request: HttpRequest) -> dict[str, object]:
    player_id = visitor_of(request).player_id
    chosen = _given(request.GET, "opponent", "result")
    games = Listing(player_id).filtered(**chosen) if player_id else Game.objects.none()
    shown = Paginator(games, GAMES_PER_PAGE).get_page(request.GET.get("page"))
    groups = [
        (GROUPS[Group(group)], [present_card(game, audience_of(request, game)) for game in members])
        for group, members in groupby(shown, lambda game: vars(game)["group"])
    ]
    return {"page": shown, "groups": groups, "query": urlencode(chosen) + "&" * bool(chosen)}


def _given(query: Mapping[str, object], *names: str) -> dict[str, str]:
    return {name: str(query[name]) for name in names if query.get(name)}
