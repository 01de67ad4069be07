"""The queue of notifications: enqueuing jobs, leasing them, and handling each reply."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from http import HTTPStatus

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone, translation
from py_vapid import Vapid

from engine.rules import Side
from games.models import Game, Job
from games.notifications import keys, messages
from games.notifications.endpoints import service_of
from games.notifications.messages import Event, Notification
from games.notifications.models import LostSubscription, Subscription
from games.storage import presence, steady_time
from games.storage.outage import skip_if_locked

logger = logging.getLogger(__name__)

QUEUE_NAME = "push"
SEND_DELAY = timedelta(seconds=2)  # This gives an open page time to report that it is visible.
# A page that seems visible is checked again after this, in case it had just gone offline.
RECHECK_DELAY = timedelta(seconds=7)
# A killed sender's message is sent again after this. It has the same tag, so it replaces the first.
LEASE = timedelta(seconds=15)
# Each later wait is four times as long: about 12 hours in all.
FIRST_BACKOFF = timedelta(seconds=2)
MAX_RETRY_AFTER = timedelta(days=1)
MAX_ATTEMPTS = 9

_GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
# Edge's service throttles with 406.
_RETRYABLE = (HTTPStatus.NOT_ACCEPTABLE, HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


@dataclass(frozen=True)
class PushMessage:
    job: Job
    subscription: Subscription
    side: Side
    service: str
    notification: Notification
    ttl: timedelta
    signer: Vapid


@dataclass(frozen=True)
class Reply:
    status: int | None  # This is None if the push service did not answer.
    retry_after: timedelta = timedelta(0)


def enqueue(event: Event, game: Game, player_ids: Iterable[int | None]) -> None:
    """Add one job for each subscribed device of these players."""
    wanted = Subscription.objects.filter(device__player__in=[pk for pk in player_ids if pk])
    now = timezone.now()
    jobs = [
        Job(
            kind=event,
            queue_name=QUEUE_NAME,
            owner=str(pk),
            subject=f"{game.id} {game.version} {pk}",
            created_at=now,
            due_at=now + SEND_DELAY,
        )
        for pk in wanted.values_list("pk", flat=True)
    ]
    Job.objects.bulk_create(jobs, ignore_conflicts=True)


def jobs_for(subscription_id: int) -> QuerySet[Job]:
    return Job.objects.filter(queue_name=QUEUE_NAME, owner=str(subscription_id))


def cancel_ending(game_id: str, player_id: int) -> None:
    """Cancel the game-over notification, because the player has seen the result on a page."""
    theirs = Subscription.objects.filter(device__player=player_id).values_list("pk", flat=True)
    if owners := [str(pk) for pk in theirs]:
        pending = Job.objects.filter(queue_name=QUEUE_NAME, kind=Event.END, owner__in=owners)
        pending.filter(subject__startswith=f"{game_id} ").delete()


def lease(limit: int) -> list[PushMessage]:
    now = timezone.now()
    due = Job.objects.filter(queue_name=QUEUE_NAME, due_at__lte=now, kind__in=list(Event))
    pushes: list[PushMessage] = []
    for job in due.order_by("due_at")[:limit]:
        with skip_if_locked():
            # The conditional update lets only one process lease the job.
            if due.filter(pk=job.pk).update(due_at=now + LEASE, attempts=F("attempts") + 1):
                job.attempts += 1
                pushes += filter(None, [_prepare(job, now)])
    return pushes


def _prepare(job: Job, now: datetime) -> PushMessage | None:
    """Return the message to send now, or postpone or delete the job and return None."""
    subscription = Subscription.objects.select_related("device").filter(pk=job.owner).first()
    if subscription and subscription.rests_until and subscription.rests_until > now:
        _job_row(job).update(due_at=subscription.rests_until, attempts=job.attempts - 1)
        return None
    push = (
        _build_message(job, subscription) if subscription and job.attempts <= MAX_ATTEMPTS else None
    )
    if push and not presence.is_looking(push.notification.tag, push.side, job.created_at):
        return push
    if push and now < job.created_at + RECHECK_DELAY:
        _job_row(job).update(due_at=job.created_at + RECHECK_DELAY, attempts=job.attempts - 1)
    else:
        _job_row(job).delete()
    return None


def _build_message(job: Job, subscription: Subscription) -> PushMessage | None:
    """Build the message, or return None if it is stale or may no longer go to this device."""
    game_id, version, _subscription = job.subject.split()
    game = Game.objects.filter(pk=game_id, version=version).first()
    sides = game.sides_of(subscription.device.player_id) if game else ()
    service = service_of(subscription.endpoint)
    if not (game and service and sides):
        return None
    now = steady_time.now()
    with translation.override(subscription.language):
        notification = messages.build_notification(Event(job.kind), game, sides[0], now)
    ttl = messages.time_to_live(game, now)
    return (
        PushMessage(job, subscription, sides[0], service, notification, ttl, keys.signer())
        if notification
        else None
    )


def record_reply(push: PushMessage, reply: Reply) -> None:
    """Delete the job or schedule a retry, according to the push service's reply."""
    job, status = push.job, reply.status
    # Match the endpoint too, since the device may have subscribed again meanwhile.
    unchanged = Subscription.objects.filter(
        pk=push.subscription.pk, endpoint=push.subscription.endpoint
    )
    if status in _GONE:
        with transaction.atomic():
            if unchanged.delete()[0]:
                LostSubscription.objects.get_or_create(device_id=push.subscription.device_id)
    elif status is None or status in _RETRYABLE or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        now, retry_after = timezone.now(), min(reply.retry_after, MAX_RETRY_AFTER)
        if retry_after:
            unchanged.update(rests_until=now + retry_after)
        if job.attempts < MAX_ATTEMPTS:
            _job_row(job).update(
                due_at=now + max(FIRST_BACKOFF * 4 ** (job.attempts - 1), retry_after)
            )
            return
        logger.warning("gave up on a notification: %s keeps failing", push.service)
    elif status >= HTTPStatus.MULTIPLE_CHOICES:
        logger.warning("%s refused a notification with %d", push.service, status)
    _job_row(job).delete()


def _job_row(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk)
