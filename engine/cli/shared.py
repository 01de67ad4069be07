"""The options and the error handling that several commands have."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import click

rules_option = click.option("--rules", default="niger", help="A preset, then any switches.")
seed_option = click.option("--seed", type=click.IntRange(0, 2**62), default=1, show_default=True)
threads_option = click.option(
    "--threads",
    type=click.IntRange(1, 1024),
    default=os.cpu_count() or 1,
    help="Default: all cores.",
)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Report expected errors as a one-line message instead of a traceback."""
    from engine.lab.players import Fault
    from engine.search import CompileError

    try:
        yield
    except (ValueError, CompileError, Fault) as error:
        raise click.ClickException(str(error)) from None
    except OSError as error:
        if error.filename is None:
            raise
        raise click.ClickException(f"{error.filename}: {error.strerror}") from None
