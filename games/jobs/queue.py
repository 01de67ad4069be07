"""The engine's job queue: leasing a job, then storing its result or giving up on it."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from engine.queues import QueueName
from engine.rules import Move
from engine.rules.notation import read_position
from games.exceptions import NoSuchGame, NotYours
from games.models import Game, Job
from games.players import fair_play
from games.services import board, enqueue
from games.services.change import Change, changing
from games.services.enqueue import COMPUTER_MOVE, HINT
from games.storage import rows
from games.storage.outage import skip_if_locked

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=4)
WANTED_FOR = timedelta(seconds=6)  # A waiting page polls at least every two seconds.
MAX_ATTEMPTS = 5
HINT_LEVEL = "hint"  # Master's search, without the randomness that varies its games.


@dataclass(frozen=True)
class JobKind:
    """How to run one kind of job for a game.

    `task` names one of `engine.tasks`. If `store` returns true, the job is enqueued again.
    """

    task: str
    arguments: Callable[[Game], dict[str, Any]]
    store: Callable[[Change, Any], bool | None]
    give_up: Callable[[Change], None]


@dataclass(frozen=True)
class SubjectKind:
    """How to run one kind of job that has no game. Each function gets the job's `subject`."""

    task: str
    arguments: Callable[[str], dict[str, Any]]
    store: Callable[[str, Any], None]
    give_up: Callable[[str], None]
    drop: Callable[[str], None]  # Called when no page is waiting for the result any more.


def lease_next(queue_name: QueueName, *, low_priority_first: bool = False) -> Job | None:
    """Lease and return the next due job. Of one owner's analysis requests, the latest is first."""
    if not rows.select(Job, ("id",), "lane = %s LIMIT 1", [str(queue_name)]):
        return None  # This cheap check comes first, because every idle slot polls each second.
    now = timezone.now()
    # No lease is that long, so such a job was written before the system's time stepped back.
    is_due = Q(due_at__lte=now) | Q(due_at__gt=now + 2 * LEASE)
    due = Job.objects.filter(is_due, queue_name=queue_name)
    order = ("-is_patient" if low_priority_first else "is_patient", "place", "-wanted_at", "pk")
    tried: list[int] = []
    while job := due.exclude(pk__in=tried).select_related("game").order_by(*order).first():
        tried.append(job.pk)
        with skip_if_locked():
            if _lease(job, due, now):
                return job
    return None


def _lease(job: Job, due: QuerySet[Job], now: datetime) -> bool:
    """Try to lease a job, or close it if it is obsolete. Only one runner's update can succeed."""
    if job.game and job.game.version != job.version:  # Overtaken by an undo.
        Job.objects.filter(pk=job.pk).delete()
    elif job.wanted_at and now - job.wanted_at > WANTED_FOR:
        _close(job, SUBJECT_KINDS[job.kind].drop)
    elif job.game and job.kind == COMPUTER_MOVE and not _is_fair(job.game):
        _close(job, _mark_failed)  # Its page offers Try again, whose refusal gives the reason.
    elif due.filter(pk=job.pk).update(due_at=now + LEASE, attempts=F("attempts") + 1):
        job.attempts += 1
        if job.attempts <= MAX_ATTEMPTS:
            enqueue.move_owner_to_back(job)
            return True
        logger.error("gave up on the %s after %d attempts", job, MAX_ATTEMPTS)
        _close(job, _kind_of(job).give_up)
    return False


def _is_fair(game: Game) -> bool:
    """Repeat the fair-play check, since a job may have had none, as for a game played offline."""
    try:
        fair_play.check_computer_game(game)
    except NotYours:
        return False
    return True


def request_for(job: Job) -> dict[str, Any]:
    if job.game is None:
        arguments = SUBJECT_KINDS[job.kind].arguments(job.subject)
    else:
        arguments = KINDS[job.kind].arguments(job.game)
    return {"task": _kind_of(job).task, "arguments": arguments}


def extend_lease(job: Job, duration: timedelta = LEASE) -> None:
    Job.objects.filter(pk=job.pk).update(due_at=timezone.now() + duration)


def release(job: Job) -> None:
    """Return an interrupted job to the queue, without counting the attempt."""
    leased = Job.objects.filter(pk=job.pk, attempts=job.attempts)
    leased.update(due_at=timezone.now(), attempts=job.attempts - 1)


def complete(job: Job, result: Any) -> None:
    _close(job, lambda about: _kind_of(job).store(about, result))
    enqueue.move_owner_to_back(job)  # Owners who enqueued while it ran go first too.


def history_of(game: Game, first: int, last: int) -> dict[str, Any]:
    """Return a task's arguments: the position after `first` moves, and the moves up to `last`."""
    rows = list(game.moves.filter(ply__range=(first, last)).values_list("text", "position"))
    return {
        "rules": game.rules,
        "position": rows.pop(0)[1] if first else game.start,
        "moves": [text for text, _ in rows],
    }


def _kind_of(job: Job) -> JobKind | SubjectKind:
    return SUBJECT_KINDS[job.kind] if job.game_id is None else KINDS[job.kind]


def _close(job: Job, conclude: Callable[[Any], bool | None]) -> None:
    """Delete the job and call `conclude`, unless the job is gone or the game's version changed."""
    if job.game_id is None:
        with transaction.atomic():
            if Job.objects.filter(pk=job.pk).delete()[0]:
                conclude(job.subject)
        return
    with suppress(NoSuchGame), changing(job.game_id) as change:
        was_pending, _ = Job.objects.filter(pk=job.pk).delete()
        if was_pending and change.game.version == job.version and conclude(change):
            enqueue.enqueue_job(
                job.kind,
                change.game,
                QueueName(job.queue_name),
                job.owner,
                is_patient=job.is_patient,
            )


def _search_arguments(game: Game, level: str) -> dict[str, Any]:
    """Return a search's arguments. Nothing before the last drop or capture can recur."""
    first = max(game.ply - read_position(game.position).quiet, 0)
    return {**history_of(game, first, game.ply), "level": level, "seed": game.seed + game.ply}


def _store_hint(change: Change, move: str) -> None:
    change.game.hint, change.game.helped = move, True


def _mark_failed(change: Change) -> None:
    change.game.engine_failed = True


# Feature apps register their own kinds in these two dicts at start.
SUBJECT_KINDS: dict[str, SubjectKind] = {}
KINDS = {
    COMPUTER_MOVE: JobKind(
        "choose-move",
        lambda game: _search_arguments(game, game.level),
        lambda change, move: board.play(change, Move.parse(move)),
        _mark_failed,
    ),
    HINT: JobKind(
        "choose-move", lambda game: _search_arguments(game, HINT_LEVEL), _store_hint, _mark_failed
    ),
}
