"""Django's `migrate`, made safe to kill."""

from typing import Any

from django.core.management.commands import migrate

from games.ops.database import schema_transaction


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        """Django records a migration after committing it, so a kill between would strand the site.

        `fake_initial` mends a database that was left so before all of it was one transaction.
        """
        with schema_transaction():
            super().handle(*args, **options | {"fake_initial": True})
