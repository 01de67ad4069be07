"""The command that mines puzzles. Heavy imports wait until it runs."""

from pathlib import Path

import click

from engine.cli.shared import plain_errors, seed_option


@click.command("puzzles")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--each",
    type=click.IntRange(1, 10_000),
    default=20,
    show_default=True,
    help="Puzzles wanted of every theme at every grade, with those in FILE.",
)
@click.option(
    "--games",
    type=click.IntRange(1, 10**7),
    default=5000,
    show_default=True,
    help="Give up after this many games.",
)
@seed_option
@plain_errors()
def mine_puzzles(file: Path, each: int, games: int, seed: int) -> None:
    """Mine puzzles from self-play, prove them, and add them to FILE.

    How their refutations go on is kept beside it, in a file whose name ends in -sequels.txt.
    """
    from tqdm import tqdm

    from engine.lab.puzzles.miner import Miner
    from engine.puzzles import read_puzzles, write_puzzle

    known = read_puzzles(file) if file.exists() else []
    miner = Miner(known, each)
    found = played = 0
    with (
        file.open("a", encoding="utf-8", newline="\n", buffering=1) as output,
        tqdm(total=miner.wanted.total(), unit="puzzle", disable=None) as progress,
    ):
        if known and not file.read_bytes().endswith(b"\n"):
            output.write("\n")
        while miner.wanted and played < games:
            played += 1
            # The seed includes the puzzle count, so that a later run plays different games.
            if puzzle := miner.mine(f"{seed} {len(known)} {played}"):
                output.write(write_puzzle(puzzle))
                found += 1
                progress.update()
    click.echo(f"{found} new puzzles from {played} games; {len(known) + found} in {file}")
    for (theme, grade), count in miner.wanted.items():
        click.echo(f"still wanted: {count} {grade} {theme}")
    _add_sequels(file)


def _add_sequels(file: Path) -> None:
    """Add the continuations of every puzzle that lacks them, which also repairs a stopped run."""
    from tqdm import tqdm

    from engine.lab.puzzles.prover import Prover
    from engine.lab.puzzles.refuter import find_sequels
    from engine.puzzles import read_puzzles
    from engine.puzzles.sequels import read_sequels, sequels_file, write_sequels

    path, prover = sequels_file(file), Prover()
    with path.open("a", encoding="utf-8", newline="\n", buffering=1) as output:
        known = read_sequels(path)
        lacking = [puzzle for puzzle in read_puzzles(file) if puzzle.id not in known]
        for puzzle in tqdm(lacking, unit="puzzle", disable=None):
            output.write(write_sequels(puzzle.id, find_sequels(puzzle, prover)))
    click.echo(f"refutations of {len(lacking)} puzzles played out in {path}")
