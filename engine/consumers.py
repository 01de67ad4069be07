"""The background consumers that think. Each serves one slot, on a thread of its own."""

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
    """Takes `task`, `arguments` and `ticket`; replies with the ticket and `result` or `error`."""

    channel_layer_alias = LAYER

    def __init__(self, slot: Slot) -> None:
        self.slot = slot
        self.thread = ThreadPoolExecutor(1, slot.requests, partial(_give_way, slot.queue_name))

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The stock dispatch first queues for the database thread, which the engine never needs.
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
    """Loads compiled code without holding up the loop, or the exit of the process."""
    ready = asyncio.Event()
    loop = asyncio.get_running_loop()

    def prepare() -> None:
        try:
            search.prepare()
            logger.info("the computer is ready to play")
        except Exception:
            # Carry on: each job now fails in its turn, which its player gets to see.
            logger.exception("the engine could not be compiled")
        with contextlib.suppress(RuntimeError):  # The loop has closed meanwhile.
            loop.call_soon_threadsafe(ready.set)

    threading.Thread(target=prepare, name="engine.warm-up", daemon=True).start()
    await ready.wait()


def _give_way(queue_name: QueueName) -> None:
    """Long searches yield the processor to moves and pushes. Only Linux can do it by thread."""
    if queue_name is not QueueName.QUICK and sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _LONG_SEARCH_NICENESS)
