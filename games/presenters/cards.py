"""A game in a list: a small board and two lines."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.rules.notation import read_position
from games import wording
from games.models import Game, Kind
from games.presenters.audience import Audience
from games.presenters.board import Board, present_board
from games.presenters.partials import last_move_of
from games.presenters.seats import name_for, versus
from games.presenters.status import present_status


@dataclass(frozen=True)
class Card:
    url: str
    opponent: str
    status: str
    tone: str
    progress: str
    board: Board
    updated_at: datetime


def present_card(game: Game, audience: Audience) -> Card:
    position = read_position(game.position)
    status = present_status(game, position, audience)
    side = audience.side
    offers_rematch = side is not None and game.offers.get("rematch") == str(side.other)
    return Card(
        url=game.get_absolute_url(),
        opponent=_opponent(game, audience),
        status=_("Your opponent offers a rematch.") if offers_rematch else status.title,
        tone="turn" if offers_rematch else status.tone,
        progress=_progress(game, audience),
        board=present_board(position, game.rule_set, idle="watching", last_move=last_move_of(game)),
        updated_at=game.updated_at,
    )


def _progress(game: Game, audience: Audience) -> str:
    moves = ngettext("{count} move", "{count} moves", game.ply).format(count=game.ply)
    return moves if audience.side is None else f"{wording.SIDES[audience.side]} · {moves}"


def _opponent(game: Game, audience: Audience) -> str:
    if game.is_imported:
        return _("Imported: {players}").format(players=versus(game))
    if game.kind == Kind.LOCAL:
        return _("Two on one device")
    if audience.side is None:  # The two players have since become one.
        return versus(game)
    return name_for(game, audience.side.other, audience)
