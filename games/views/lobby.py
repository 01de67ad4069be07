"""Home, choosing a game, and the list of a player's games."""

from collections.abc import Mapping, Sequence
from http import HTTPStatus

from django.core.paginator import Paginator
from django.db.models import Case, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from engine.levels import LADDER
from games.access import ladder, limits, visitors
from games.access.visitors import visitor_of
from games.commands import create
from games.models import Game, Kind
from games.presenters.cards import present_card
from games.presenters.diagrams import DIAGRAMS
from games.presenters.setup import present_setup
from games.views.forms import NewGameForm
from games.views.manners import answers_with_partial
from games.views.shared import audience_of, player_of

GAMES_PER_PAGE = 12


@require_safe
@ensure_csrf_cookie
def home(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    left = Game.objects.of(player.pk).live().order_by("-updated_at").first() if player else None
    context = {
        "is_new": player is None,
        "left": left and present_card(left, audience_of(request, left)),
        "rungs": ladder.rungs(player),
        "next_level": LADDER[player.unlocked if player else 0],
        "diagram": DIAGRAMS["home"],
    }
    return render(request, "home.html", context)


@require_safe
def setup(request: HttpRequest, kind: str) -> HttpResponse:
    return _setup_page(request, kind, request.GET.dict())


@require_POST
def new_game(request: HttpRequest) -> HttpResponse:
    form = NewGameForm(request.POST)
    if not form.is_valid():
        opponent = request.POST.get("opponent", "")
        kind = opponent if opponent in (Kind.FRIEND, Kind.LOCAL) else Kind.COMPUTER.value
        errors = [str(error) for errors in form.errors.values() for error in errors]
        return _setup_page(request, kind, request.POST.dict(), errors)
    chosen = form.setup()
    create.check_unlocked(chosen.opponent, player_of(request))  # Before a player is stored.
    limits.spend(request, limits.GAMES)
    return redirect(create.start_game(visitors.enrol(request), chosen))


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    return render(request, "games.html", _page_of_games(request))


@answers_with_partial
@require_safe
def game_list(request: HttpRequest) -> HttpResponse:
    return render(request, "partials/game_list.html", _page_of_games(request))


def _page_of_games(request: HttpRequest) -> dict[str, object]:
    player_id = visitor_of(request).player_id
    listed = _your_turn_first(player_id) if player_id else Game.objects.none().order_by("pk")
    page = Paginator(listed, GAMES_PER_PAGE).get_page(request.GET.get("page"))
    cards = [present_card(game, audience_of(request, game)) for game in page]
    return {"page": page, "cards": cards}


def _your_turn_first(player_id: int) -> QuerySet[Game]:
    to_move = Q(turn="black", black_id=player_id) | Q(turn="white", white_id=player_id)
    urgency = Case(
        When(to_move, result="", waiting=False, then=0), When(result="", then=1), default=2
    )
    return Game.objects.of(player_id).order_by(urgency, "-updated_at", "pk")


def _setup_page(
    request: HttpRequest, kind: str, chosen: Mapping[str, str], errors: Sequence[str] = ()
) -> HttpResponse:
    player = player_of(request)
    defaults = {
        "opponent": LADDER[player.unlocked if player else 0],
        "nickname": player.nickname if player else "",
    }
    context = {
        "kind": kind,
        "errors": errors,
        "own_address": reverse("setup", args=[kind]) if errors else "",
        "form": present_setup(kind, {**defaults, **chosen}, ladder.rungs(player)),
    }
    status = HTTPStatus.UNPROCESSABLE_ENTITY if errors else HTTPStatus.OK
    return render(request, "setup.html", context, status=status)
