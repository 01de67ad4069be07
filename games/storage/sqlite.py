"""Checkpoints of SQLite's write-ahead log, and a check that the log belongs to its database.

Up to version 3.51.2, a checkpoint that starts while another connection commits can lose pages (the
"WAL-reset bug" in SQLite's wal.html). So the automatic ones are off, and ours hold the write lock.

SQLite would replay a log over any file of the right name. So after each checkpoint the log gets a
new stamp, in `user_version`, whose upper bits repeat the lower bits of the stamp in the file.
"""

import secrets
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from django.db import OperationalError, connection, transaction

_STAMP_BITS = 15


class ForeignLog(OperationalError):
    def __init__(self, file: Path) -> None:
        super().__init__(
            f"{file.name}-wal holds the latest changes to another copy of this file. Put that copy "
            f"back; or, to go on without it, move {file.name}-wal and {file.name}-shm out of the "
            "folder while the site is stopped"
        )


def database_file() -> Path | None:
    database: Any = connection
    if database.vendor != "sqlite" or database.is_in_memory_db():
        return None
    return Path(database.settings_dict["NAME"]).resolve()


def check_log() -> None:
    """Raise `ForeignLog` if the log is another file's. Call this before Django connects."""
    file = database_file()
    if not (file and _size(file.with_name(f"{file.name}-wal"))):
        return
    if not _size(file):
        raise ForeignLog(file)
    with connection.wrap_database_errors, closing(_connect(file, "mode=ro")) as with_log:
        # While this reads, no checkpoint can take the file past what it sees.
        with_log.execute("BEGIN")
        latest = _stamp(with_log)
        with closing(_connect(file, "immutable=1")) as alone:
            alone.execute("PRAGMA writable_schema=ON")  # A checkpoint may have left it half grown.
            stored = _stamp(alone)
    if stored != latest and stored % 2**_STAMP_BITS != latest >> _STAMP_BITS:
        raise ForeignLog(file)


def checkpoint() -> None:
    """Copy the log into the database file, as far as readers allow, and stamp the log."""
    if not (file := database_file()):
        return
    with connection.wrap_database_errors, closing(_connect(file, "mode=rw")) as copier:
        copier.execute("PRAGMA checkpoint_fullfsync=ON")
        with transaction.atomic():
            stored = _stamp(copier)
            busy, frames, copied = copier.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
    if busy or copied < frames:
        return
    # In a transaction of its own, since only one that begins after the checkpoint reuses the log.
    with transaction.atomic(), connection.cursor() as cursor:
        if _stamp(cursor) == stored:  # Another process may have stamped it meanwhile.
            stamp = stored % 2**_STAMP_BITS << _STAMP_BITS | secrets.randbits(_STAMP_BITS)
            cursor.execute(f"PRAGMA user_version={stamp}")


def empty_log() -> None:
    """Move the whole log into the database file. This kind of checkpoint takes the write lock."""
    if database_file():
        check_log()
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _connect(file: Path, options: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{file.as_uri()}?{options}", uri=True, isolation_level=None)


def _stamp(database: Any) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _size(file: Path) -> int:
    try:
        return file.stat().st_size
    except FileNotFoundError:
        return 0
