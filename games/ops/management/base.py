"""The base class of the commands that look after a site's data."""

from collections import Counter
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error as DatabaseError

from games.ops import database
from games.ops.backup import BackupError
from games.storage.database import enable_timeouts


class DataCommand(BaseCommand):
    """Checks the database first, and reports whatever then goes wrong in one line."""

    requires_system_checks = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }

    def check_database(self) -> None:
        """Require an up-to-date site. Migrating a mistyped folder would make an empty one."""
        database.check_database_exists()
        database.prepare_database(migrate_sqlite=False)
        enable_timeouts(for_answers=False)

    def execute(self, *args: Any, **options: Any) -> str | None:
        self.check_database()
        try:
            return super().execute(*args, **options)
        except BackupError as error:
            raise CommandError(str(error)) from error
        except DatabaseError as error:
            raise CommandError(f"the database failed: {database.first_line(error)}") from error
        except OSError as error:
            raise CommandError(f"cannot use the file: {error.strerror or error}") from error


def summarise(counts: Counter[str]) -> str:
    return ", ".join(f"{name}s: {counts[f'games.{name}']}" for name in ("player", "game", "move"))
