"""The engine's commands. Heavy imports wait until a command runs."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from engine.rules import Game, RulesError

MAX_PERFT_DEPTH = 12

rules_option = click.option("--rules", default="niger", help="A preset, then any switches.")


@contextmanager
def _plain_errors() -> Iterator[None]:
    from engine.search import CompileError

    try:
        yield
    except (RulesError, CompileError) as error:
        raise click.ClickException(str(error)) from None


@click.command()
@click.argument("depth", type=click.IntRange(0, MAX_PERFT_DEPTH))
@click.option("--position", help="The start; by default the empty board.")
@rules_option
def perft(depth: int, position: str | None, rules: str) -> None:
    """Count the sequences of DEPTH moves, with the compiled move generator."""
    import time

    from engine import search

    with _plain_errors():
        game = Game.from_text(rules, position)
        search.prepare()
    started = time.process_time()
    leaves = search.perft(game.position, game.rules, depth)
    click.echo(f"{time.process_time() - started:.3f} s of CPU", err=True)
    click.echo(leaves)


COMMANDS: list[click.Command] = [perft]
