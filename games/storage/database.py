"""Database work for coroutines, on a few threads that keep their connections, and outages."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, connection

from games.refusals import Unavailable

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

AWAY = (OperationalError, InterfaceError)

_KNOCK_EVERY = 0.25

# SQLite has one writer, and a second thread would only sleep on its lock.
_threads = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 4, "database")
_this_thread = threading.local()


class _Outage:
    """While the server is down everyone is refused at once, rather than queue for the pool."""

    def __init__(self) -> None:
        self.failures = 0
        self.is_on = False
        self._knocking = threading.Lock()
        self._knocked_at = 0.0

    def check(self) -> None:
        if self.is_on and time.monotonic() - self._knocked_at > _KNOCK_EVERY:
            self._knock()
        if self.is_on:
            raise _StillAway

    def note(self, error: Exception) -> None:
        if isinstance(error, _StillAway):
            return
        self.failures += 1
        if not self.is_on:
            logger.warning("the database is away: %s", error)
            # SQLite has no server to wait for: the next query may well succeed.
            self.is_on = connection.vendor != "sqlite"
            self._knocked_at = 0

    def _knock(self) -> None:
        if not self._knocking.acquire(blocking=False):
            return
        try:
            connect_directly()
            if pool := getattr(connection, "pool", None):
                pool.drain()  # Or it would find its dead connections one by one, with pauses.
            self.is_on = False
            logger.warning("the database is back")
        except AWAY:
            self._knocked_at = time.monotonic()
        finally:
            self._knocking.release()


class _StillAway(OperationalError):
    pass


_outage = _Outage()
check = _outage.check  # Raises one of `AWAY` during an outage.
note_failure = _outage.note


def connect_directly() -> None:
    """Outside the pool, which would hide the cause behind a time-out."""
    driver: Any = connection.Database  # type: ignore[attr-defined]
    with connection.wrap_database_errors:
        driver.connect(**connection.get_connection_params()).close()


async def run(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Raises `Unavailable` while the database is away."""
    return await asyncio.wrap_future(_threads.submit(_connected, lambda: work(*args, **kwargs)))


def _connected(work: Callable[[], T]) -> T:
    try:
        check()
        # When one connection breaks the others have too, so every thread starts afresh.
        if getattr(_this_thread, "failures", 0) != _outage.failures:
            _this_thread.failures = _outage.failures
            connection.close()
        return work()
    except AWAY as error:
        note_failure(error)
        raise Unavailable from error
