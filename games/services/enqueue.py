"""Owing work: a job is written in the transaction that makes it due, and takes a place in line."""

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

DELAYED_AFTER = timedelta(seconds=3)  # Whoever has waited so long is told that there is a line.


def enqueue_job(
    kind: str,
    about: Game | str,
    queue_name: QueueName,
    owner: str = "",
    *,
    is_patient: bool = False,
    wanted_at: datetime | None = None,
) -> None:
    """`about` is a game at its present version, or a subject. Asking twice changes nothing."""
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
    """Its owner goes to the end of the line, with whatever else they have asked."""
    with skip_if_locked():
        _owners_jobs(job).update(place=_next_place())


def delayed_jobs() -> QuerySet[Job]:
    """One's own earlier questions are no line, since the latest goes first."""
    others = Job.objects.filter(queue_name=OuterRef("queue_name")).exclude(pk=OuterRef("pk"))
    others = others.exclude(owner=OuterRef("owner"), wanted_at__isnull=False)
    waiting = Job.objects.filter(attempts=0, created_at__lt=timezone.now() - DELAYED_AFTER)
    return waiting.filter(Exists(others))


def delayed_game_ids(among: Collection[str] | None = None) -> set[str]:
    """Those whose computer move or hint is kept waiting by others."""
    jobs = delayed_jobs().filter(kind__in=[COMPUTER_MOVE, HINT])
    jobs = jobs if among is None else jobs.filter(game__in=among)
    return {game_id for game_id in jobs.values_list("game_id", flat=True) if game_id}


def _player_of(game: Game) -> str:
    return str(game.black_id or game.white_id)


def _owners_jobs(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(queue_name=job.queue_name, owner=job.owner, is_patient=job.is_patient)


def _next_place() -> int:
    return (Job.objects.order_by("-place").values_list("place", flat=True).first() or 0) + 1
