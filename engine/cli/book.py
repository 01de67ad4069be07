"""The commands that build the opening book and find fair starts."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from engine.cli.options import (
    checkpoint_of,
    one_line_errors,
    rules_option,
    seed_option,
    threads_option,
)
from engine.levels import LEVELS
from engine.rules import NIGER, Rules

CHAMPION_NODES = LEVELS["champion"].usual_nodes or 0
Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def _out_option(default: str) -> Decorator:
    file = click.Path(dir_okay=False, path_type=Path)
    return click.option("--out", type=file, default=default, show_default=True)


def _number(name: str, least: int, default: int, most: int, meaning: str) -> Decorator:
    numbers = click.IntRange(least, most)
    return click.option(name, type=numbers, default=default, show_default=True, help=meaning)


@click.command()
@_out_option("book.bin")
@_number(
    "--positions", 1, 10_400, 200_000, "The tree's size before games and long lines add to it."
)
@_number("--nodes", 100, 240_000, 10**9, "For a position; seven times this on a main line.")
@_number("--games", 0, 1_000, 30_000, "Games with the book on one side only.")
@_number("--game-nodes", 100, CHAMPION_NODES, 10**9, "The usual nodes for a move of any game.")
@seed_option
@threads_option
@one_line_errors()
def book(
    out: Path, positions: int, nodes: int, games: int, game_nodes: int, seed: int, threads: int
) -> None:
    """Build the opening book for the Niger rules. Run it again to resume.

    The site's is engine/book/book.bin.
    """
    from engine.book import Book
    from engine.lab.book.build import BookPlan, build_book
    from engine.lab.book.jobs import open_jobs

    with open_jobs(checkpoint_of(out), NIGER, threads) as jobs:
        data = build_book(BookPlan(positions, nodes, games, game_nodes, seed), jobs)
    _finish(out, data)
    built = Book(data)
    click.echo(f"Main line: {' '.join(map(str, built.main_line(NIGER.start)))}")
    click.echo(f"Wrote {out}: {len(built):,} positions in {len(data):,} bytes")


@click.command()
@_out_option("starts.json")
@rules_option
@_number("--count", 1, 120, 10_000, "Starts to keep, up to mirror images.")
@_number("--candidates", 1, 240, 100_000, "Level starts to try in games.")
@_number("--nodes", 1_000, 200_000, 10**9, "For a start; a tenth of this for a move of its games.")
@_number("--games", 1, 8, 1_000, "For each candidate: two of Champion's, then two of Master's.")
@_number("--margin", 1, 4, 20, "How far from level a candidate's chances may be, in percent.")
@seed_option
@threads_option
@one_line_errors()
def starts(
    out: Path,
    rules: str,
    count: int,
    candidates: int,
    nodes: int,
    games: int,
    margin: int,
    seed: int,
    threads: int,
) -> None:
    """Find fair starts for one rule set, and keep the others' in the file. Run it again to resume.

    Under the Niger rules the shipped book must find them level too. The site's are
    engine/book/starts.json.
    """
    from engine.book import shipped_book
    from engine.book.starts import encode_starts, read_starts
    from engine.lab.book.jobs import open_jobs
    from engine.lab.book.starts import StartsPlan, try_candidates

    if candidates < count:
        raise ValueError("--candidates must be at least --count")
    plan = StartsPlan(Rules.parse(rules), count, candidates, nodes, games, margin, seed)
    checkpoint = checkpoint_of(out)
    known = read_starts(out) if out.exists() else {}
    with open_jobs(checkpoint, plan.rules, threads) as jobs:
        pool = try_candidates(plan, jobs, shipped_book() if plan.rules == NIGER else None)
    for line in pool.report():
        click.echo(line)
    if not (chosen := pool.choose(count)):
        raise ValueError(
            f"{len(pool.candidates)} candidates gave no {count} fair starts for {plan.rules}; "
            f"try more --candidates or --margin, or delete {checkpoint} to give up"
        )
    _finish(out, encode_starts(known | {plan.rules: [each.drops for each in chosen]}))
    click.echo(f"Wrote {out}: {count} starts for {plan.rules}")


def _finish(out: Path, data: bytes) -> None:
    """Replace the file in one step, so that a kill never leaves half of it."""
    temporary = out.with_name(f"{out.name}.tmp")
    temporary.write_bytes(data)
    temporary.replace(out)
    checkpoint_of(out).unlink(missing_ok=True)
