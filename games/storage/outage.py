"""While the database is away everyone is refused at once, until it has taken a write again."""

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

_KNOCK_EVERY = 0.25
# Far more than a move writes, so that the last scraps of a full disk do not pass for room.
_TRIAL_BYTES = 128 * 1024
_HELD = ("55P03", "40P01")  # PostgreSQL's codes for a lock that did not come, and a deadlock.


class Outage:
    def __init__(self) -> None:
        self.failures = 0
        self.is_on = False
        self._file: tuple[str, os.stat_result] | None = None
        self._knocking = threading.Lock()
        self._noting = threading.Lock()
        self._knocked_at = 0.0

    def watch_file(self, path: str) -> None:
        """SQLite would go on writing to a deleted file, whose moves nobody could read again."""
        self._file = path, os.stat(path)  # noqa: PTH116 - Path costs more than the call.

    def check(self) -> None:
        """Raises one of `DATABASE_ERRORS` during an outage."""
        if self._file:
            _require_same(*self._file)
        if self.is_on and time.monotonic() - self._knocked_at > _KNOCK_EVERY:
            self._knock()
        if self.is_on:
            raise _StillAway

    def note(self, error: Exception) -> None:
        if isinstance(error, _StillAway) or is_held(error):
            return
        with self._noting:
            self.failures += 1
            if not self.is_on:
                self.is_on, self._knocked_at = True, 0
                logger.warning("the database is away: %s", error)

    def _knock(self) -> None:
        if not self._knocking.acquire(blocking=False):
            return
        try:
            connection.close()
            if pool := getattr(connection, "pool", None):
                connect_directly()
                pool.drain()  # Or it would find its dead connections one by one, with pauses.
            _try_a_write()
            self.is_on = False
            logger.warning("the database is back")
        except DATABASE_ERRORS:
            self._knocked_at = time.monotonic()
        finally:
            self._knocking.release()


class _StillAway(OperationalError):
    pass


outage = Outage()


def is_held(error: BaseException) -> bool:
    """Whether another transaction was in the way, which is no outage."""
    return getattr(error.__cause__, "sqlstate", None) in _HELD


@contextmanager
def skip_if_locked() -> Iterator[None]:
    """For one item of a sweep, which must not hold up the rest. The next sweep finds it again."""
    try:
        yield
    except OperationalError as error:
        if not is_held(error):
            raise


def connect_directly() -> None:
    """Outside the pool, which would hide the cause behind a time-out."""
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
