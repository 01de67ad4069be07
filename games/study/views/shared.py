"""What the review and the analysis board both need."""

from collections.abc import Mapping

from django.http import HttpRequest
from django.utils.translation import gettext as _

from engine.levels import LADDER
from games.access import ladder
from games.models import Game
from games.refusals import Conflict
from games.views.shared import find_game, player_of


def studied_game(game_id: str) -> Game:
    game = find_game(game_id)
    if not game.result:
        raise Conflict(_("This game is still going on. It can be studied once it is over."))
    if not game.can_be_studied:
        raise Conflict(_("No move was played in this game, so there is nothing to study."))
    return game


def whole_number(fields: Mapping[str, str], name: str) -> int | None:
    text = fields.get(name, "")
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 10 else None


def level_to_play(request: HttpRequest, wanted: str = "") -> str:
    """`wanted` if it is open to the visitor, or else the highest that they have reached."""
    player = player_of(request)
    unlocked = player.unlocked if player else 0
    return wanted if wanted and ladder.is_open(wanted, unlocked) else LADDER[unlocked]
