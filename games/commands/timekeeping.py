"""Flag falls, pausing a game on one device, and giving back the time that an outage took."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef

from engine.rules import Reason
from games.commands import board
from games.commands.change import Change, changing
from games.models import Game, Kind, Presence, Pulse
from games.refusals import NoSuchGame
from games.storage import presence, rows, steady_time
from games.storage.outage import passing_over_locks
from games.storage.snapshot import Snapshot

BEAT = timedelta(seconds=0.5)
OUTAGE = timedelta(seconds=2)
UNATTENDED = timedelta(seconds=5)  # An open page gives a sign of life every two.

_last_beat: datetime | None = None
_left_at: datetime | None = None  # What the pulse read after that beat.


def beat() -> None:
    """Records that the site is up. If it was not, every running clock gets the gap back."""
    global _last_beat, _left_at
    while True:
        pulse = rows.pulse() or _first_pulse()
        now = steady_time.now(at_least=pulse)
        # While another process holds the row, this one's own beats show that the site is up.
        gap = now - (_last_beat if _last_beat and pulse == _left_at else pulse)
        if gap <= OUTAGE:
            _last_beat, _left_at = now, now if rows.advance_pulse(pulse, now) else pulse
            return
        _give_back(gap, pulse, now)


def _first_pulse() -> datetime:
    now = steady_time.now()
    pulse, _ = Pulse.objects.get_or_create(pk=1, defaults={"beat_at": now, "recovered_at": now})
    return pulse.beat_at


@transaction.atomic
def _give_back(gap: timedelta, pulse: datetime, now: datetime) -> None:
    """Unless another process has been first."""
    if Pulse.objects.filter(beat_at=pulse).update(beat_at=now, recovered_at=now):
        Game.objects.filter(flag_at__isnull=False).update(
            flag_at=F("flag_at") + gap, revision=F("revision") + 1
        )


@contextmanager
def changing_on_time(game_id: str, device_id: int | None = None) -> Iterator[Change]:
    """`changing`, for judging by the clock, in case this is the first thing to run after an outage.

    It also beats for a timekeeper that waits in a long queue, so a busy site is not taken for down.
    """
    fresh_for = OUTAGE / 2
    while True:
        with changing(game_id, device_id) as change:
            if not change.game.time_control or (
                _last_beat and change.now - _last_beat <= fresh_for
            ):
                yield change
                return
        beat()
        fresh_for = OUTAGE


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
    with passing_over_locks():
        presence.record_at_device(game.id)
        if game.is_paused:
            with changing(game.id) as change:
                resume(change)
            return change.snapshot()
    return None


def flag_overdue_games() -> None:
    beat()
    assert _last_beat
    # Judged at the beat, so that a stall since then cannot cost anyone their game.
    for game_id in [*_unattended(_last_beat - UNATTENDED), *_overdue(_last_beat)]:
        with suppress(NoSuchGame), passing_over_locks(), changing_on_time(game_id) as change:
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
