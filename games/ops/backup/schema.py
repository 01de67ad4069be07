"""The models as of a set of migrations, and their tables' id sequences."""

from collections.abc import Iterable

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

from games.ops.backup.archive import BackupError

Migration = tuple[str, str]
Model = type[models.Model]


def applied_migrations() -> list[Migration]:
    return sorted(MigrationLoader(connection).applied_migrations)


def models_after(migrations: Iterable[Migration], whose: str) -> dict[str, Model]:
    """Return every app's models, by label, as these migrations leave them."""
    loader = MigrationLoader(None, replace_migrations=False)
    if unknown := sorted(set(migrations) - set(loader.graph.nodes)):
        raise BackupError(f"{whose} is from a later release ({'.'.join(unknown[0])}); upgrade Dara")
    apps = loader.graph.make_state(list(migrations)).apps
    return {
        model._meta.label_lower: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def last_id(model: Model) -> int | None:
    if not (counter := model._meta.auto_field):
        return None
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [table])
        else:
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(query, [table, counter.column])
        row = cursor.fetchone()
    return (row[0] or None) if row else None


def set_last_id(model: Model, value: int | None) -> None:
    """Set a table's id sequence. A reused id would give a revoked session someone else's device."""
    if not (value and (counter := model._meta.auto_field)):
        return
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, value])
        else:
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(query, [table, counter.column, value])
