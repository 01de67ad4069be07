"""Flag falls, pausing a game on one device, and giving back the time that an outage took."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from engine.rules import Reason
from games.commands import board
from games.commands.change import Change, changing
from games.models import Game, Kind, Presence, Pulse
from games.refusals import NoSuchGame
from games.storage import presence
from games.storage.snapshot import Snapshot

BEAT = timedelta(seconds=0.5)
OUTAGE = timedelta(seconds=2)
UNATTENDED = timedelta(seconds=5)  # An open page gives a sign of life every two.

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


def resume(change: Change) -> None:
    if change.game.is_paused:
        board.start_clock(change)


def attend(game: Game) -> Snapshot | None:
    """Its page is open. Returns the change, if that sets the clock going again."""
    presence.record_at_device(game.id)
    if not game.is_paused:
        return None
    with changing(game.id) as change:
        resume(change)
    return change.snapshot()


def flag_overdue_games() -> None:
    beat()
    assert _last_beat
    # Judged at the beat, so that a stall since then cannot cost anyone their game.
    for game_id in [*_unattended(_last_beat - UNATTENDED), *_overdue(_last_beat)]:
        with suppress(NoSuchGame), changing_on_time(game_id) as change:
            if change.game.can_pause:
                _judge_on_one_device(change)
            else:
                flag_if_fallen(change)


def _overdue(now: datetime) -> Iterable[str]:
    return Game.objects.filter(flag_at__lte=now).values_list("pk", flat=True)


def _unattended(since: datetime) -> Iterable[str]:
    running = Game.objects.filter(flag_at__isnull=False, kind=Kind.LOCAL, updated_at__lt=since)
    seen = Presence.objects.filter(game=OuterRef("pk"), seen_at__gte=since)
    return running.filter(~Exists(seen)).values_list("pk", flat=True)


def _judge_on_one_device(change: Change) -> None:
    """Its time passes only as far as the last sign of life."""
    game = change.game
    if not (game.clock and game.flag_at):
        return
    seen_at = presence.last_at_device(game)
    if game.clock.has_fallen(seen_at):
        flag_if_fallen(change)
    elif change.now - seen_at > UNATTENDED:
        game.set_clock(game.clock.stopped(seen_at))
