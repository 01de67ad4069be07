"""Django's ASGI handler, changed to run each request entirely on one long-lived thread.

The stock handler opens SQLite afresh and starts two threads for each request, and returns to the
event loop between the middleware and the view.
"""

import asyncio
import threading
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext
from functools import partial
from typing import Any, TypeVar

from asgiref.sync import sync_to_async
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.db import connection
from django.http import HttpResponseBase, StreamingHttpResponse
from django.urls import set_script_prefix

from config.server.queue_middleware import QUEUE_ENTRY
from config.server.request_queue import LIMITS, Client, QueueEntry, request_queue
from games.storage import database
from games.views.options import Priority

T = TypeVar("T")

_threads = ThreadPoolExecutor(max(limits.max_active for limits in LIMITS.values()), "page")
# Heavy work has its own thread, because the allocator keeps each thread's peak memory.
_heavy_thread = ThreadPoolExecutor(1, "heavy")

_IS_SQLITE = connection.vendor == "sqlite"
_HEAD_START_SECONDS = 0.02
_starting = asyncio.Lock()


class ThreadedASGIHandler(ASGIHandler):
    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            set_script_prefix(get_script_prefix(scope))
            response: HttpResponseBase | None
            request, response = self.create_request(scope, body)
            entry = scope[QUEUE_ENTRY]
            if request:
                response = await _run_in_thread(entry, partial(self.get_response, request))
            assert response is not None
            with closing(response):
                if isinstance(response, StreamingHttpResponse):
                    response.streaming_content = _as_heavy_work(iter(response), entry.client)
                    await _until_disconnect(self.send_response(response, send), receive)
                else:
                    await self.send_response(response, send)


async def _until_disconnect(sending: Coroutine[Any, Any, None], receive: Any) -> None:
    task, disconnect = asyncio.create_task(sending), asyncio.create_task(receive())
    disconnect.add_done_callback(lambda _: task.cancel())
    try:
        await asyncio.wait([task])
    finally:
        disconnect.cancel()
    if not task.cancelled():
        task.result()


async def _as_heavy_work(chunks: Iterator[bytes], client: Client | None) -> AsyncIterator[bytes]:
    """Queue each chunk as a heavy request, so a download holds no thread while its client reads."""
    while True:
        admitted = asyncio.Event()
        entry = QueueEntry(Priority.HEAVY, admitted.set, client=client, is_continuation=True)
        try:
            if request_queue.must_wait(entry):
                await admitted.wait()
            chunk = await _run_in_thread(entry, lambda: next(chunks, None))
        finally:
            request_queue.leave(entry)
        if chunk is None:
            return
        yield chunk


async def _run_in_thread(entry: QueueEntry, work: Callable[[], T]) -> T:
    """Run `work` on a thread. The entry stays active until it ends, even if the client has left."""

    is_done = threading.Event()

    def timed() -> T:
        began = time.thread_time()
        try:
            with database.request_connection():
                return work()
        finally:
            entry.cpu_seconds = time.thread_time() - began
            is_done.set()

    threads = _heavy_thread if entry.priority is Priority.HEAVY else _threads
    start = sync_to_async(timed, thread_sensitive=False, executor=threads)
    # On SQLite a page is CPU-bound, and concurrent threads only pass the GIL from core to core. So
    # the event loop blocks briefly, giving each page a head start on the next.
    has_head_start = _IS_SQLITE and entry.priority is Priority.PAGE
    async with _starting if has_head_start else nullcontext():
        task = asyncio.create_task(start())
        if has_head_start:
            await asyncio.sleep(0)
            is_done.wait(_HEAD_START_SECONDS)
    try:
        return await asyncio.shield(task)
    finally:
        if not task.done():
            await asyncio.wait([task])
        request_queue.leave(entry)
