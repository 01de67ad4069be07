"""PostgreSQL connections with time-outs at both ends.

A frozen process keeps its sockets open and its kernel still answers, so TCP notices nothing.
"""

import time
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen

T = TypeVar("T")

# In seconds, and in rising order: a frozen lock holder is disconnected before its waiters give up,
# and a lock wait ends before it could be mistaken for a frozen server.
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
        if cls.limits_transactions:  # Poolers refuse these as connection options.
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
    """Add a deadline to a psycopg generator, which is resumed at least ten times a second."""
    deadline = time.monotonic() + ANSWER_WAIT
    try:
        awaited = next(steps)
        while (ready := (yield awaited)) or time.monotonic() < deadline:
            awaited = steps.send(ready)
    except StopIteration as done:
        result: T = done.value
        return result
    raise TimeoutError(f"no answer in {ANSWER_WAIT} s")
