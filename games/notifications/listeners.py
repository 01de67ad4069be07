"""Signal receivers that enqueue notifications. Players are not notified of their own actions."""

from django.conf import settings

from games.models import Game, Move
from games.notifications import alarms, outbox
from games.notifications.messages import Event
from games.notifications.models import Subscription


def on_start(game: Game, by: int | None, **signal: object) -> None:
    if not game.is_friendly:
        return
    alarms.schedule(game)
    if Subscription.objects.filter(device__player__in=[game.black_id, game.white_id]).exists():
        game.notifies = True
        game.save(update_fields=["notifies"])
        was_an_invitation = game.revision > 0
        _notify(Event.JOINED if was_an_invitation else Event.NEXT_GAME, game, by)


def on_move(game: Game, move: Move, by: int | None, **signal: object) -> None:
    if move.ply == game.ply:  # If a forced pass followed this move, only the pass notifies.
        on_turn(game, by)


def on_turn(game: Game, by: int | None, **signal: object) -> None:
    to_move = game.player_id(game.side_to_move)
    if game.notifies and not game.result and to_move != by and settings.DARA_PUSH:
        outbox.enqueue(Event.TURN, game, [to_move])


def on_offer(game: Game, by: int | None, **signal: object) -> None:
    _notify(Event.OFFER, game, by)


def on_end(game: Game, by: int | None, **signal: object) -> None:
    if game.notifies and game.is_shared:
        _notify(Event.END, game, by)


def _notify(event: Event, game: Game, by: int | None) -> None:
    if settings.DARA_PUSH and game.is_friendly:
        outbox.enqueue(event, game, {game.black_id, game.white_id} - {by})
