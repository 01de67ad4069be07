"""A game in a list: a small board and a few lines."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from engine.rules.notation import read_position
from games import wording
from games.models import Game, Kind
from games.players.listing import Group
from games.presenters.audience import Audience
from games.presenters.board import Board, present_board
from games.presenters.controls import say_offer
from games.presenters.partials import last_move_of
from games.presenters.seats import name_for, versus
from games.presenters.sharing import format_score, terms_of
from games.presenters.status import present_status
from games.presenters.times import format_span
from games.storage import steady_time

GROUPS = {
    Group.YOUR_TURN: gettext_lazy("Your turn"),
    Group.WAITING: pgettext_lazy("games", "Waiting"),
    Group.FINISHED: pgettext_lazy("games", "Finished"),
}


@dataclass(frozen=True)
class Card:
    id: str
    url: str
    opponent: str
    level: str
    status: str
    time_left: str
    tone: str
    terms: tuple[str, ...]
    progress: tuple[str, ...]
    board: Board
    updated_at: datetime
    is_live: bool
    can_be_removed: bool


def present_card(game: Game, audience: Audience) -> Card:
    title, tone = _standing(game, audience)
    moves = ngettext("{count} move", "{count} moves", game.ply).format(count=game.ply)
    colour = () if audience.side is None else (str(wording.SIDES[audience.side]),)
    score = (format_score(game, audience.side),) if game.match_target and not game.waiting else ()
    return Card(
        id=game.id,
        url=game.get_absolute_url(),
        opponent=_opponent(game, audience),
        level=game.level,
        status=title,
        time_left=_time_left(game),
        tone=tone,
        terms=terms_of(game),
        progress=(*score, *colour, moves),
        board=board_of(game),
        updated_at=game.updated_at,
        is_live=not game.result or game.is_between_games,
        can_be_removed=game.can_be_removed and not game.offers,
    )


def board_of(game: Game) -> Board:
    position = read_position(game.position)
    return present_board(position, game.rule_set, idle="watching", last_move=last_move_of(game))


def _standing(game: Game, audience: Audience) -> tuple[str, str]:
    side = audience.side
    if side is not None and game.offers.get("rematch") == str(side.other):
        return say_offer(game, "rematch"), "turn"
    if game.is_between_games:
        return _("The match goes on"), "turn"
    if game.is_untouched and not (game.result or game.match_has_score):
        return _("Not started"), ""
    status = present_status(game, read_position(game.position), audience)
    return status.title, status.tone


def _time_left(game: Game) -> str:
    if not (game.days and game.clock and game.flag_at):
        return ""
    return format_span("left", game.clock.remaining_ms(game.side_to_move, steady_time.now()))


def _opponent(game: Game, audience: Audience) -> str:
    if game.is_imported:
        return _("Imported: {players}").format(players=versus(game))
    if game.kind == Kind.LOCAL:
        return _("Two on one device")
    if game.waiting:
        return _("Invitation")
    if audience.side is None:  # The two players have since become one.
        return versus(game)
    return name_for(game, audience.side.other, audience)
