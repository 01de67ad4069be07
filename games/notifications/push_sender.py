"""Sends due notifications concurrently, so that a push service that hangs delays no other."""

import asyncio
import importlib
import logging
from contextlib import suppress
from typing import Any

from games.exceptions import Unavailable
from games.notifications import alarms, outbox
from games.notifications.outbox import PushMessage
from games.storage import database

logger = logging.getLogger(__name__)

_SWEEP_SECONDS = 0.5
_BATCH = 25  # Each job costs a few queries, on a database thread that moves also use.
_IN_FLIGHT = 200


def sweep(free_slots: int = _BATCH) -> list[PushMessage]:
    alarms.process_due()
    return outbox.lease(min(free_slots, _BATCH))


async def keep_sending() -> None:
    in_flight: set[asyncio.Task[None]] = set()
    async with asyncio.TaskGroup() as tasks:
        while True:
            with suppress(Unavailable):
                for push in await database.run(sweep, _IN_FLIGHT - len(in_flight)):
                    in_flight.add(task := tasks.create_task(_deliver(push)))
                    task.add_done_callback(in_flight.discard)
            await asyncio.sleep(_SWEEP_SECONDS)


async def _deliver(push: PushMessage) -> None:
    """Send one message. After any error, the job is retried when its lease expires."""
    try:
        # Import late and in a thread: its libraries are slow to load, and many sites rarely send.
        sending: Any = await asyncio.to_thread(
            importlib.import_module, "games.notifications.web_push"
        )
        await database.run(outbox.record_reply, push, await sending.send(push))
    except Unavailable:
        pass
    except Exception:
        logger.exception("a notification to %s failed", push.service)
