"""Low-time alerts for games with days per move. Moves never write to the alarm table."""

from datetime import datetime, timedelta

from django.db import transaction

from games.models import Game
from games.models.clock import MILLISECOND
from games.notifications import outbox
from games.notifications.messages import Event
from games.notifications.models import Alarm
from games.storage import rows
from games.storage.outage import skip_if_locked

_BATCH = 50


def warning_time(game: Game) -> timedelta:
    """Return the time left on the clock at which the alert is sent."""
    return min(timedelta(days=game.days) / 4, timedelta(days=1))


def schedule(game: Game) -> None:
    if game.days and game.flag_at:
        # A game starts twice if its seat is freed and taken again.
        alarm = Alarm(game=game, due_at=game.flag_at - warning_time(game))
        Alarm.objects.bulk_create(
            [alarm], update_conflicts=True, unique_fields=["game"], update_fields=["due_at"]
        )


def process_due() -> None:
    """Enqueue the low-time alerts that are due. Uses heartbeat time, so an outage triggers none."""
    if (now := rows.heartbeat()) is None:
        return
    due = Alarm.objects.filter(due_at__lte=now).select_related("game")
    for alarm in due.order_by("due_at")[:_BATCH]:
        with skip_if_locked(), transaction.atomic():
            _process(alarm, now)


def _process(alarm: Alarm, now: datetime) -> None:
    """Delete the alarm if the clock has stopped, postpone it if it is early, or send the alert."""
    game = alarm.game
    # Add the outage time that has not yet been credited to this game's clock.
    uncredited_ms = 0 if game.outages_ms is None else rows.outages_ms() - game.outages_ms
    # Another process may have handled this alarm meanwhile. This query then matches nothing.
    unchanged = Alarm.objects.filter(pk=alarm.pk, due_at=alarm.due_at)
    if game.flag_at is None:
        unchanged.delete()
    elif (alert_at := game.flag_at + uncredited_ms * MILLISECOND - warning_time(game)) > now:
        unchanged.update(due_at=alert_at)
    elif unchanged.update(due_at=now + timedelta(days=game.days) - warning_time(game)):
        outbox.enqueue(Event.LOW_TIME, game, [game.player_id(game.side_to_move)])
