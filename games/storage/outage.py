"""A circuit breaker: in a database outage all work fails at once, until a test write succeeds."""

import logging
import os
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.sessions.models import Session
from django.db import InterfaceError, OperationalError, connection, transaction
from django.utils import timezone

logger = logging.getLogger(__name__)

DATABASE_ERRORS = (OperationalError, InterfaceError)

_PROBE_EVERY = 0.25
# Far more than a move writes, so that a nearly full disk does not pass the test.
_TRIAL_BYTES = 128 * 1024
_LOCK_CONFLICT_CODES = (
    "55P03",
    "40P01",
)  # PostgreSQL's lock_not_available and deadlock_detected.


class Outage:
    def __init__(self) -> None:
        self.failures = 0
        self.is_active = False
        self._file: tuple[str, os.stat_result] | None = None
        self._probe_lock = threading.Lock()
        self._error_lock = threading.Lock()
        self._probed_at = 0.0

    def watch_file(self, path: str) -> None:
        """Treat it as an outage if this file is deleted or replaced. SQLite would keep writing."""
        self._file = path, os.stat(path)  # noqa: PTH116 - Path costs more than the call.

    def check(self) -> None:
        """Raise one of `DATABASE_ERRORS` during an outage, probing the database if that is due."""
        if self._file:
            _require_same(*self._file)
        if self.is_active and time.monotonic() - self._probed_at > _PROBE_EVERY:
            self._probe()
        if self.is_active:
            raise _OngoingOutage

    def record_error(self, error: Exception) -> None:
        """Begin an outage, unless the error is only a lock conflict."""
        if isinstance(error, _OngoingOutage) or is_lock_conflict(error):
            return
        with self._error_lock:
            self.failures += 1
            if not self.is_active:
                self.is_active, self._probed_at = True, 0
                logger.warning("the database is away: %s", error)

    def _probe(self) -> None:
        """End the outage if a test write succeeds. Only one thread probes at a time."""
        if not self._probe_lock.acquire(blocking=False):
            return
        try:
            connection.close()
            if pool := getattr(connection, "pool", None):
                connect_directly()
                pool.drain()  # Or it would find its dead connections one by one, with pauses.
            _try_a_write()
            self.is_active = False
            logger.warning("the database is back")
        except DATABASE_ERRORS:
            self._probed_at = time.monotonic()
        finally:
            self._probe_lock.release()


class _OngoingOutage(OperationalError):
    pass


outage = Outage()


def is_lock_conflict(error: BaseException) -> bool:
    """Return whether the error is a lock time-out or a deadlock, which is no outage."""
    return getattr(error.__cause__, "sqlstate", None) in _LOCK_CONFLICT_CODES


@contextmanager
def skip_if_locked() -> Iterator[None]:
    """Suppress a lock conflict, so that one row cannot hold up a sweep. The next one retries it."""
    try:
        yield
    except OperationalError as error:
        if not is_lock_conflict(error):
            raise


def connect_directly() -> None:
    """Test a connection outside the pool, which would hide an error's cause behind a time-out."""
    driver: Any = connection.Database  # type: ignore[attr-defined]
    with connection.wrap_database_errors:
        driver.connect(**connection.get_connection_params()).close()


def _require_same(path: str, opened: os.stat_result) -> None:
    try:
        if os.path.samestat(os.stat(path), opened):  # noqa: PTH116
            return
        cause = "it has been replaced"
    except OSError as error:
        cause = str(error.strerror)
    raise OperationalError(
        f"{path}: {cause}. Stop the site, put the file back or restore a backup, and start it again"
    )


def _try_a_write() -> None:
    with transaction.atomic():
        key, filler = secrets.token_hex(16), secrets.token_urlsafe(_TRIAL_BYTES)
        Session.objects.create(pk=key, session_data=filler, expire_date=timezone.now()).delete()
