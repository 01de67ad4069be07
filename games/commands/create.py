"""Starting a game, and taking its free seat."""

import secrets
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from engine.levels import LADDER
from engine.rules import NIGER, START, Position, Rules, Side
from games import wording
from games.access import ladder
from games.commands import board, players
from games.commands.change import Change, changing, owe_computer_move
from games.models import Game, Kind, Move, Player
from games.models.clock import TimeControl
from games.refusals import Conflict, NotYours


@dataclass(frozen=True)
class Setup:
    opponent: str  # A level, "friend" or "local".
    colour: str = ""
    rules: Rules = NIGER
    start: Position = START
    time_control: TimeControl | None = None
    nickname: str | None = None  # None keeps the player's last one.


def check_unlocked(opponent: str, player: Player | None) -> None:
    if opponent in LADDER and not ladder.is_open(opponent, player.unlocked if player else 0):
        below = wording.LEVELS[LADDER[LADDER.index(opponent) - 1]]
        raise NotYours(format_lazy(_("That level is locked. Beat {level} first."), level=below))


@transaction.atomic
def start_game(player: Player, setup: Setup) -> Game:
    player = _held(player)
    check_unlocked(setup.opponent, player)
    game = Game(rules=setup.rules.in_full(), start=str(setup.start))
    if setup.time_control:
        game.initial_ms = setup.time_control.initial_ms
        game.increment_ms = setup.time_control.increment_ms
    if setup.opponent == Kind.LOCAL:
        game.kind, game.black, game.white = Kind.LOCAL, player, player
    elif setup.opponent == Kind.FRIEND:
        game.kind, game.waiting = Kind.FRIEND, True
        game.seat(_side(setup.colour or "random"), player.pk, _name(player, setup.nickname))
    else:
        game.kind, game.level = Kind.COMPUTER, setup.opponent
        game.keeps_colour = setup.colour in ("black", "white")
        game.seat(_side(setup.colour or _alternate_colour(player)), player.pk, "")
    return _begin(game)


def start_rematch(previous: Game) -> Game:
    carried = ("kind", "level", "keeps_colour", "rules", "start", "initial_ms", "increment_ms")
    game = Game(**{name: getattr(previous, name) for name in carried})
    for side, name in zip(Side, (previous.black_name, previous.white_name), strict=True):
        game.seat(side if game.keeps_colour else side.other, previous.player_id(side), name)
    if game.is_between_friends:
        game.white_points, game.black_points = previous.series_points()
    return _begin(game)


def check_joinable(game: Game, player_id: int | None) -> None:
    if game.sides_of(player_id):
        raise NotYours(_("This is your own game. Send the link to a friend."))
    if game.result:
        raise Conflict(_("This game is over, so it cannot be joined."))
    if not game.waiting:
        raise Conflict(_("Both seats are taken. You can watch."))


@transaction.atomic
def join(game_id: str, player: Player, nickname: str | None) -> None:
    player = _held(player)
    with changing(game_id) as change:
        game = change.game
        if game.sides_of(player.pk) and not game.waiting:
            return  # Join was pressed twice.
        check_joinable(game, player.pk)
        free = Side.BLACK if game.black_id is None else Side.WHITE
        game.seat(free, player.pk, _name(player, nickname))
        game.waiting = False


def _held(player: Player) -> Player:
    """Another request may be merging or forgetting this player."""
    if held := players.hold(player.pk).get(player.pk):
        return held
    raise Conflict(players.JUST_CHANGED)


def _begin(game: Game) -> Game:
    change = Change(game, timezone.now(), kept=0)
    board.settle(change, board.set_up(game))
    game.save(force_insert=True)
    Move.objects.bulk_create(change.added)
    owe_computer_move(game)
    return game


def _side(colour: str) -> Side:
    return secrets.choice(list(Side)) if colour == "random" else Side[colour.upper()]


def _alternate_colour(player: Player) -> str:
    last = Game.objects.of(player.pk).filter(kind=Kind.COMPUTER).order_by("-created_at").first()
    return "white" if last and last.black_id else "black"


def _name(player: Player, nickname: str | None) -> str:
    if nickname is not None and nickname != player.nickname:
        player.nickname = nickname
        player.save(update_fields=["nickname"])
    return player.nickname
