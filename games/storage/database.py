"""Runs database work for coroutines, on a few threads that keep their connections."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, ParamSpec, TypeVar

from django.db import connection

from games.exceptions import Unavailable
from games.storage.outage import DATABASE_ERRORS, is_lock_conflict, outage

P = ParamSpec("P")
T = TypeVar("T")

TIMEOUT_SECONDS = 8  # This covers waiting for a thread, the work and its retries.

_FIRST_RETRY_DELAY, _MAX_RETRY_DELAY = 0.01, 0.4
_QUICK_ANSWER = 0.02

_IS_SQLITE = connection.vendor == "sqlite"
# SQLite has one writer, and a second thread would only sleep on its lock.
_threads = ThreadPoolExecutor(1 if _IS_SQLITE else 4, "database")
_this_thread = threading.local()
_latest: Future[Any] | None = None


def enable_timeouts(*, for_answers: bool = True) -> None:
    """Turn on PostgreSQL's time-outs, so that this process cannot block others if it freezes.

    On SQLite, watch for the file being replaced. Call this while no connection is in use.
    """
    database: Any = connection
    if _IS_SQLITE:
        if not database.is_in_memory_db():
            outage.watch_file(str(database.settings_dict["NAME"]))
        return
    from games.storage.postgresql import TimeLimitedConnection

    TimeLimitedConnection.limits_transactions, TimeLimitedConnection.limits_answers = (
        True,
        for_answers,
    )
    database.close_pool()


@contextmanager
def request_connection() -> Iterator[None]:
    """Wrap a request on a long-lived thread. Keep SQLite's connection, and release PostgreSQL's."""
    if getattr(_this_thread, "failures", None) != (failures := outage.failures):
        connection.close()
        _this_thread.failures = failures
    try:
        yield
    finally:
        if not _IS_SQLITE:
            connection.close()


async def run(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run `work` on a database thread. Raise `Unavailable` in an outage or after a time-out.

    Work that meets a locked row is retried later, without holding a thread in the meantime.
    """
    delay = _FIRST_RETRY_DELAY
    call = partial(_run_connected, partial(work, *args, **kwargs))
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while True:
                try:
                    return await _run_in_thread(call)
                except DATABASE_ERRORS as error:
                    if not is_lock_conflict(error):
                        raise Unavailable from error
                await asyncio.sleep(delay)
                delay = min(2 * delay, _MAX_RETRY_DELAY)
    except TimeoutError as error:
        raise Unavailable from error


async def _run_in_thread(call: Callable[[], T]) -> T:
    """Run `call` on a database thread. On SQLite, block the loop briefly for its result.

    SQLite's queries are CPU-bound, so running beside the loop would pass the GIL at every row.
    """
    global _latest
    was_idle, _latest = _latest is None or _latest.done(), (future := _threads.submit(call))
    if _IS_SQLITE and was_idle:
        with suppress(TimeoutError):
            future.exception(_QUICK_ANSWER)
    if not future.done():
        return await asyncio.wrap_future(future)
    await asyncio.sleep(0)
    return future.result()


def _run_connected(work: Callable[[], T]) -> T:
    try:
        outage.check()
        # When one connection breaks the others have too, so every thread starts afresh.
        if getattr(_this_thread, "failures", None) != (failures := outage.failures):
            _reconnect()
            _this_thread.failures = failures
        return work()
    except DATABASE_ERRORS as error:
        outage.record_error(error)
        raise


def _reconnect() -> None:
    if connection.connection and not _IS_SQLITE:
        connection.connection.close()  # Or the pool would give its short lock_timeout to a request.
    connection.close()
    if not _IS_SQLITE:
        with connection.cursor() as cursor:
            cursor.execute("SET lock_timeout = '10ms'")
