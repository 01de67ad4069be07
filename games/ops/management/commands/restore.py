"""`dara restore`: fills an empty database from a backup."""

import shutil
import tempfile
from argparse import FileType
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.core.management import CommandParser

from games.ops import backup, database
from games.ops.management.base import DataCommand, summarise


class Command(DataCommand):
    help = "Fill a database that has no players from a backup."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=FileType("rb"), help="Use - for standard input.")

    def check_database(self) -> None:
        database.check_database()

    def handle(self, *, file: IO[bytes], **options: Any) -> None:
        with file, _seekable(file) as source:
            counts = backup.restore(source)
        self.stdout.write(f"Restored {summarise(counts)}")


@contextmanager
def _seekable(file: IO[bytes]) -> Iterator[IO[bytes]]:
    if file.seekable():
        yield file
        return
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(file, copy)
        yield copy
