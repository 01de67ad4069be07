"""Connections to PostgreSQL on which neither end waits long for the other.

A frozen process keeps its sockets open, and its system answers for it, so TCP notices nothing.
"""

import time
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen

T = TypeVar("T")

# In seconds, and in this order: a frozen holder is cut off before those behind it give up, and
# a wait for a lock ends before it could be taken for a frozen server.
IDLE_IN_TRANSACTION = 3
LOCK_WAIT = 4
ANSWER_WAIT = 5

_TREATED_AS_DISCONNECTS = (
    TimeoutError,
    psycopg.errors.IdleInTransactionSessionTimeout,
    psycopg.errors.ReadOnlySqlTransaction,  # A standby, or a hosted server whose disk is full.
)


class TimeLimitedConnection(psycopg.Connection[Any]):
    # Both are off at first, since a migration or a backup may take as long as it needs.
    limits_transactions = False
    limits_answers = False

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> "TimeLimitedConnection":
        connection = super().connect(*args, **kwargs)
        if cls.limits_transactions:  # Not as options of the handshake, which poolers refuse.
            connection.execute(
                f"SET idle_in_transaction_session_timeout = '{IDLE_IN_TRANSACTION}s';"
                f"SET lock_timeout = '{LOCK_WAIT}s'"
            )
        return connection

    def wait(self, gen: PQGen[T], *args: Any, **kwargs: Any) -> T:
        try:
            return super().wait(
                _with_deadline(gen) if self.limits_answers else gen, *args, **kwargs
            )
        except _TREATED_AS_DISCONNECTS as error:
            self.pgconn.finish()
            raise psycopg.OperationalError(str(error)) from error


def _with_deadline(steps: PQGen[T]) -> PQGen[T]:
    """psycopg resumes this when the socket is ready, and ten times a second while it is not."""
    deadline = time.monotonic() + ANSWER_WAIT
    try:
        awaited = next(steps)
        while (ready := (yield awaited)) or time.monotonic() < deadline:
            awaited = steps.send(ready)
    except StopIteration as done:
        result: T = done.value
        return result
    raise TimeoutError(f"no answer in {ANSWER_WAIT} s")
