"""Database work for coroutines, on a few threads that keep their connections open."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, connection

from games.refusals import Unavailable

P = ParamSpec("P")
T = TypeVar("T")

AWAY = (OperationalError, InterfaceError)

# SQLite has one writer, and a second thread would only sleep on its lock.
_threads = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 4, "database")
_this_thread = threading.local()
_failures = 0


async def run(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Raises `Unavailable` while the database is away."""
    return await asyncio.wrap_future(_threads.submit(_connected, lambda: work(*args, **kwargs)))


def _connected(work: Callable[[], T]) -> T:
    global _failures
    try:
        # When one connection breaks the others have too, so every thread starts afresh.
        if getattr(_this_thread, "failures", 0) != _failures:
            _this_thread.failures = _failures
            connection.close()
        return work()
    except AWAY as error:
        _failures += 1
        raise Unavailable from error
