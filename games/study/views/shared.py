"""Helpers that several study views share."""

from collections.abc import Mapping
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from engine import rules as dara
from engine.levels import LADDER
from games.exceptions import Conflict, Stale
from games.models import Game
from games.players import ladder
from games.study.questions import Pending
from games.views.shared import find_game, player_of


def pending(wait: Pending) -> HttpResponse:
    """Return 204, which tells the page that the engine has no result yet."""
    headers = {"Dara-In-Line": "1"} if wait.is_in_line else None
    return HttpResponse(status=HTTPStatus.NO_CONTENT, headers=headers)


def studied_game(game_id: str) -> Game:
    game = find_game(game_id)
    if not game.result:
        raise Conflict(_("This game is still going on. It can be studied once it is over."))
    if not game.can_be_studied:
        raise Conflict(_("No move was played in this game, so there is nothing to study."))
    return game


def game_as_shown(request: HttpRequest, game_id: str) -> Game:
    """Return the finished game. Raises `Stale` if the page was showing another version."""
    game = studied_game(game_id)
    if whole_number(request.POST.dict(), "version") != game.version:
        raise Stale
    return game


def replayed(game: Game) -> dara.Game:
    played = game.replayed()
    if str(played.position) != game.position or len(played.moves) != game.ply:
        raise Stale  # An undo came between the two reads.
    return played


def whole_number(fields: Mapping[str, str], name: str) -> int | None:
    text = fields.get(name, "")
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 10 else None


def level_to_play(request: HttpRequest, wanted: str = "") -> str:
    """Return `wanted` if the visitor has unlocked it, or else their highest unlocked level."""
    player = player_of(request)
    unlocked = player.unlocked if player else 0
    return wanted if wanted and ladder.is_open(wanted, unlocked) else LADDER[unlocked]
