"""Steps that only the Dockerfile and docker-compose.yml run."""

import importlib
import urllib.request
from pathlib import Path

import click

from config import environment, network


@click.group()
def main() -> None:
    """Steps for the container image."""


@main.command()
def prepare() -> None:
    """Gather the static files and compile the catalogues and the engine, into DARA_CACHE_DIR."""
    from engine import search

    importlib.import_module("config.asgi")
    search.prepare()


@main.command()
def secrets() -> None:
    """Make the secret key and DATABASE_PASSWORD_FILE, unless they are there."""
    environment.secret_key(environment.data_dir())
    password = Path(environment.text("DATABASE_PASSWORD_FILE"))
    environment.stored_secret(password, "the password file")
    password.chmod(0o644)  # PostgreSQL's container has a user of its own.
    click.echo("The secrets are ready")


@main.command()
@click.argument("url")
def check(url: str) -> None:
    """Fail unless URL answers 200."""
    _require_ok(url)


@main.command()
def check_metrics() -> None:
    """Fail unless /healthz answers 200 at DARA_METRICS."""
    if not (address := environment.metrics_address()):
        raise click.ClickException("DARA_METRICS is not set")
    _require_ok(f"{network.url_of(*address)}/healthz")


def _require_ok(url: str) -> None:
    # localhost is always in ALLOWED_HOSTS.
    request = urllib.request.Request(url, headers={"Host": "localhost"})
    try:
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, None, 4).close()
    except OSError as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
