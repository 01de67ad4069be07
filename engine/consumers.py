"""The Channels consumers that run engine tasks. Each serves one slot, on its own thread."""

import asyncio
import contextlib
import logging
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from channels.consumer import AsyncConsumer
from channels.layers import get_channel_layer

from engine import search
from engine.queues import LAYER, QueueName, Slot
from engine.tasks import TASKS

logger = logging.getLogger(__name__)

_LONG_SEARCH_NICENESS = 10


class EngineConsumer(AsyncConsumer):
    """A consumer that runs one task at a time.

    A request holds `task`, `arguments` and `ticket`. The reply holds the same ticket, and either
    `result` or `error`.
    """

    channel_layer_alias = LAYER

    def __init__(self, slot: Slot) -> None:
        self.slot = slot
        self.thread = ThreadPoolExecutor(
            1, slot.requests, partial(_lower_priority, slot.queue_name)
        )

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' own dispatch first waits for the database thread, which the engine never needs.
        reply = {"type": "engine.reply", "ticket": message["ticket"]}
        try:
            work = partial(TASKS[message["task"]], **message["arguments"])
            reply["result"] = await asyncio.wrap_future(self.thread.submit(work))
        except Exception as error:
            logger.exception("task %s failed", message["task"])
            reply["error"] = repr(error)
        await self.channel_layer.send(self.slot.replies, reply)


async def serve(slot: Slot) -> None:
    layer: Any = get_channel_layer(LAYER)
    consumer: Any = EngineConsumer(slot)
    scope = {"type": "channel", "channel": slot.requests}
    await consumer(scope, partial(layer.receive, slot.requests), None)


async def warm_up() -> None:
    """Load the compiled kernel in a daemon thread, which blocks neither the loop nor exit."""
    ready = asyncio.Event()
    loop = asyncio.get_running_loop()

    def prepare() -> None:
        try:
            search.prepare()
            logger.info("the computer is ready to play")
        except Exception:
            # Keep running: each job will now fail, and its player will see the failure.
            logger.exception("the engine could not be compiled")
        with contextlib.suppress(RuntimeError):  # The loop has closed meanwhile.
            loop.call_soon_threadsafe(ready.set)

    threading.Thread(target=prepare, name="engine.warm-up", daemon=True).start()
    await ready.wait()


def _lower_priority(queue_name: QueueName) -> None:
    """Lower the calling thread's priority if its queue runs long searches.

    Quick moves and socket pushes then get the CPU first. Only Linux has per-thread priorities.
    """
    if queue_name is not QueueName.QUICK and sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _LONG_SEARCH_NICENESS)
