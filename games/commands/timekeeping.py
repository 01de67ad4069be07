"""Flag falls, and giving back the time that an outage took."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from engine.rules import Reason
from games.commands import board
from games.commands.change import Change, changing
from games.models import Game, Pulse
from games.refusals import NoSuchGame

BEAT = timedelta(seconds=0.5)
OUTAGE = timedelta(seconds=2)

_last_beat: datetime | None = None


def beat() -> None:
    """Records that the site is up. If it was not, every running clock gets the gap back."""
    global _last_beat
    with transaction.atomic():
        pulse = Pulse.objects.select_for_update().filter(pk=1).first()
        now = timezone.now()
        if pulse is None:
            Pulse.objects.get_or_create(pk=1, defaults={"beat_at": now, "recovered_at": now})
        elif (gap := now - pulse.beat_at) > OUTAGE:
            Game.objects.filter(flag_at__isnull=False).update(
                flag_at=F("flag_at") + gap, revision=F("revision") + 1
            )
            Pulse.objects.update(beat_at=now, recovered_at=now)
        elif gap > timedelta(0):
            Pulse.objects.update(beat_at=now)
    _last_beat = now


def catch_up() -> None:
    """Call before judging by time, in case this is the first thing to run after an outage.

    It also beats for a timekeeper that waits in a long queue, so a busy site is not taken for down.
    """
    if _last_beat is None or abs(timezone.now() - _last_beat) > OUTAGE / 2:
        beat()


@contextmanager
def changing_on_time(game_id: str) -> Iterator[Change]:
    """`changing`, for judging by the clock: a long wait for the lock counts as an outage."""
    while True:
        catch_up()
        with changing(game_id) as change:
            if _last_beat and change.now - _last_beat <= OUTAGE:
                yield change
                return


def flag_if_fallen(change: Change) -> bool:
    game = change.game
    if not (game.clock and game.clock.has_fallen(change.now)):
        return False
    board.finish(change, str(game.side_to_move.other), Reason.TIME)
    return True


def flag_overdue_games() -> None:
    beat()
    # Judged at the beat, so that a stall since then cannot cost anyone their game.
    for game_id in Game.objects.filter(flag_at__lte=_last_beat).values_list("pk", flat=True):
        try:
            with changing_on_time(game_id) as change:
                flag_if_fallen(change)
        except NoSuchGame:
            continue
