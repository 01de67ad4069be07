"""Enqueues jobs. A job's row is written in the same transaction as the change that needs it."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from engine.queues import QueueName, queue_for
from games.models import Game, Job
from games.storage import broadcast
from games.storage.outage import skip_if_locked

COMPUTER_MOVE = "move"
HINT = "hint"

DELAYED_AFTER = timedelta(seconds=3)  # After this long, a page is told that its job is queued.


def enqueue_job(
    kind: str,
    about: Game | str,
    queue_name: QueueName,
    owner: str = "",
    *,
    is_patient: bool = False,
    wanted_at: datetime | None = None,
) -> None:
    """Enqueue a job for a game's current version, or for a subject. A duplicate is ignored."""
    job = Job(
        kind=kind, queue_name=queue_name, owner=owner, is_patient=is_patient, wanted_at=wanted_at
    )
    if isinstance(about, Game):
        job.game, job.version = about, about.version
    else:
        job.subject = about
    job.place = _owners_jobs(job).values_list("place", flat=True).first() or _next_place()
    Job.objects.bulk_create([job], ignore_conflicts=True)
    broadcast.job_enqueued(queue_name)


def enqueue_computer_move(game: Game) -> None:
    if game.computer_to_move:
        enqueue_job(COMPUTER_MOVE, game, queue_for(game.level), _player_of(game))


def enqueue_hint(game: Game) -> None:
    enqueue_job(HINT, game, QueueName.QUICK, _player_of(game))


def move_owner_to_back(job: Job) -> None:
    """Move all of this owner's jobs to the back of their queue, so that owners take turns."""
    with skip_if_locked():
        _owners_jobs(job).update(place=_next_place())


def delayed_jobs() -> QuerySet[Job]:
    """Return the jobs that have waited long behind others.

    The owner's own analysis requests do not count as others, since the latest of them goes first.
    """
    others = Job.objects.filter(queue_name=OuterRef("queue_name")).exclude(pk=OuterRef("pk"))
    others = others.exclude(owner=OuterRef("owner"), wanted_at__isnull=False)
    waiting = Job.objects.filter(attempts=0, created_at__lt=timezone.now() - DELAYED_AFTER)
    return waiting.filter(Exists(others))


def delayed_game_ids(among: Collection[str] | None = None) -> set[str]:
    """Return the games whose computer move or hint is delayed by other jobs."""
    jobs = delayed_jobs().filter(kind__in=[COMPUTER_MOVE, HINT])
    jobs = jobs if among is None else jobs.filter(game__in=among)
    return {game_id for game_id in jobs.values_list("game_id", flat=True) if game_id}


def _player_of(game: Game) -> str:
    return str(game.black_id or game.white_id)


def _owners_jobs(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(queue_name=job.queue_name, owner=job.owner, is_patient=job.is_patient)


def _next_place() -> int:
    return (Job.objects.order_by("-place").values_list("place", flat=True).first() or 0) + 1
