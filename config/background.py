"""The long-lived tasks of a process, each restarted if it ever fails."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from django.conf import settings

from engine import consumers
from engine.lanes import slots
from games import broadcast, timekeeper
from games.live.hub import hub
from games.referee import Referee

logger = logging.getLogger(__name__)

_tasks: list[asyncio.Task[None]] = []


def start_beside_site() -> None:
    """Without Redis no worker can be reached, so the site's own process does that work too."""
    if _tasks:
        return
    _keep_running(broadcast.relay, hub.listen, hub.keep_watch, timekeeper.keep_time)
    if not settings.REDIS_URL:
        _keep_running(_run_engine)


async def work() -> None:
    _keep_running(broadcast.relay, _run_engine)
    await asyncio.gather(*_tasks)


async def _run_engine() -> None:
    await consumers.warm_up()
    referee = Referee()
    _keep_running(referee.listen)
    for slot in slots():
        _keep_running(partial(consumers.serve, slot), partial(referee.attend, slot))


def _keep_running(*services: Callable[[], Awaitable[None]]) -> None:
    _tasks.extend(asyncio.create_task(_supervise(service)) for service in services)


async def _supervise(service: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            return await service()
        except Exception:
            logger.exception("a background task failed and will start again")
            await asyncio.sleep(1)
