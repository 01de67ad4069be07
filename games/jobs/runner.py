"""The job runner: sends jobs to the engine's consumers, one for each slot, and stores replies."""

import asyncio
import itertools
import logging
from contextlib import suppress
from datetime import timedelta
from typing import Any

from channels.layers import get_channel_layer
from django.utils import timezone

from engine.queues import LAYER, QueueName, Slot
from games import metrics
from games.exceptions import Unavailable
from games.jobs import queue
from games.models import Job
from games.storage import broadcast, database

logger = logging.getLogger(__name__)

_SWEEP_SECONDS = 1
_RETRY_AFTER = timedelta(seconds=0.5)
# However busy a queue is, its low-priority jobs get one turn in four.
_LOW_PRIORITY_FIRST = (False, False, False, True)


class JobRunner:
    def __init__(self) -> None:
        self._woken: dict[str, asyncio.Event] = {
            queue_name: asyncio.Event() for queue_name in QueueName
        }
        self._request_ids = itertools.count()

    async def listen(self) -> None:
        """Wake a queue's slots when a job is enqueued. Otherwise they poll once a second."""
        async for message in broadcast.Listener(broadcast.JOB_RUNNERS).messages():
            if woken := self._woken.get(message.get("queue_name", "")):
                woken.set()

    async def serve(self, slot: Slot) -> None:
        """Lease and run jobs on one engine slot, for ever.

        A job is leased only when the slot is free, so until then any other process can take it.
        """
        woken = self._woken[slot.queue_name]
        turns = itertools.cycle(_LOW_PRIORITY_FIRST)
        while True:
            woken.clear()
            with suppress(Unavailable):  # The next poll tries again.
                while job := await database.run(
                    queue.lease_next, slot.queue_name, low_priority_first=next(turns)
                ):
                    await self._run_job(job, slot)
            with suppress(TimeoutError):
                async with asyncio.timeout(_SWEEP_SECONDS):
                    await woken.wait()

    async def _run_job(self, job: Job, slot: Slot) -> None:
        """Run a job. On a shutdown or an outage, release it so that it can be retried at once."""
        try:
            await self._attempt(job, slot)
        except asyncio.CancelledError:
            await self._release(job)
            raise
        except Unavailable:
            while not await self._release(job):  # noqa: ASYNC110 - only asking shows that it is back.
                await asyncio.sleep(_RETRY_AFTER.total_seconds())

    @staticmethod
    async def _release(job: Job) -> bool:
        with suppress(Unavailable):
            await database.run(queue.release, job)
            return True
        return False

    async def _attempt(self, job: Job, slot: Slot) -> None:
        try:
            reply = await self._ask(job, slot)
            if "error" not in reply:
                await database.run(queue.complete, job, reply["result"])
                waited = timezone.now() - job.created_at
                metrics.ENGINE_SECONDS.labels(job.queue_name).observe(
                    max(waited.total_seconds(), 0)
                )
                return
        except Unavailable:
            raise
        except Exception:
            logger.exception("the %s failed", job)
        await database.run(queue.extend_lease, job, _RETRY_AFTER)

    async def _ask(self, job: Job, slot: Slot) -> dict[str, Any]:
        """Send the job to the engine, and extend its lease until the reply comes."""
        layer: Any = get_channel_layer(LAYER)
        request_id = next(self._request_ids)
        request = await database.run(queue.request_for, job)
        await layer.send(slot.requests, {"type": "engine.request", "ticket": request_id, **request})
        receiving = asyncio.ensure_future(self._reply_to(request_id, layer, slot))
        try:
            while not (await asyncio.wait([receiving], timeout=queue.LEASE.total_seconds() / 3))[0]:
                with suppress(Unavailable):
                    await database.run(queue.extend_lease, job)
            return receiving.result()
        finally:
            receiving.cancel()

    @staticmethod
    async def _reply_to(request_id: int, layer: Any, slot: Slot) -> dict[str, Any]:
        while True:
            reply: dict[str, Any] = await layer.receive(slot.replies)
            if reply["ticket"] == request_id:
                return reply
