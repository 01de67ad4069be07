"""Checks made before serving, so that a fault is one line that names its cause."""

import logging
import os

import click
import django
import redis
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def set_up_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    logging.captureWarnings(True)
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise click.ClickException(str(error)) from error


def check_database() -> None:
    from games.storage.outage import connect_directly

    try:
        connect_directly()
        connection.introspection.table_names()
    except DatabaseError as error:
        name, cause = connection.settings_dict["NAME"], first_line(error)
        raise click.ClickException(f"cannot open the database {name}: {cause}") from error


def migrate() -> None:
    call_command("migrate", interactive=False, verbosity=0)


def prepare_database(*, migrate_sqlite: bool) -> None:
    check_database()
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        if not (migrate_sqlite and connection.vendor == "sqlite"):
            name = connection.settings_dict["NAME"]
            raise click.ClickException(
                f"the database {name} is empty or not up to date; run `dara migrate` first"
            )
        migrate()
    connection.close()


def check_redis() -> None:
    if not settings.REDIS_URL:
        return
    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=3) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        cause = first_line(error)
        raise click.ClickException(f"cannot reach Redis at REDIS_URL: {cause}") from error


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
