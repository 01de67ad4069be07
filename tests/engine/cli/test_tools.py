import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from engine.cli import COMMANDS
from engine.search import movegen

# This changes with the search or the weights. Put the match result in that commit.
BENCH_NODES = 6517788


def dara(*arguments, **options):
    return CliRunner().invoke(click.Group(commands=COMMANDS), arguments, **options)


def test_bench_signature():
    assert dara("bench").stdout.splitlines()[-1] == str(BENCH_NODES)


def test_perft_ends_with_the_count():
    assert dara("perft", "3").stdout.splitlines()[-1] == "24360"


def test_a_deep_perft_returns_to_python_between_short_calls(monkeypatch):
    depths, call = set(), movegen.KERNEL.call

    def noting(name, state, *depth):
        depths.update(depth)
        return call(name, state, *depth)

    position = ("--position", "bbwb.b/ww.wbb/wbwbw./.bbw.w/bw.wwb b 0 0 0")
    monkeypatch.setattr(movegen, "MAX_DEPTH_PER_CALL", 2)
    monkeypatch.setattr(movegen.KERNEL, "call", noting)
    assert dara("perft", "3", *position).stdout.splitlines()[-1] == "36314"
    assert depths == {2}


def test_ugi_survives_bytes_that_are_not_text():
    assert dara("ugi", input=b"\xff\xfe\nisready\n").stdout.splitlines()[-1] == "readyok"


def test_a_lopsided_match_stops_early_by_sprt():
    report = dara("match", "expert", "beginner", "--games", "2000", "--sprt", "0", "100").stdout
    assert "SPRT: accepts +100 Elo" in report
    assert int(report.split("Games: ")[1].split(":")[0]) < 100


def test_a_match_from_the_fair_starts_reports_its_draws():
    assert (
        "Drawn: " in dara("match", "novice", "novice", "--games", "2", "--openings", "fair").stdout
    )


def test_calibrate_prints_a_scale():
    assert " positions; scale " in dara("calibrate", "--games", "2").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["perft", "99"], "from 0 to 12"),
        (["perft", "1", "--position", "x"], "a position is"),
        (["perft", "1", "--rules", "chess"], "unknown rules"),
        (["match", "novice", "wizard"], "neither a level"),
        (["match", "novice", ""], "neither a level"),
        (["match", "novice", "novice", "--go", "depth 3"], "own limits"),
        (["match", "novice", "novice", "--go-a", "depth 3"], "takes no limit"),
        (["match", "novice", "novice", "--option-a", "Seed"], "NAME=VALUE"),
        (["match", "novice", "novice", "--sprt", "5", "0"], "LOW below HIGH"),
        (["match", "novice", "it's"], "cannot read the command"),
        (["match", "novice", "novice", "--timeout", "nan"], "number of seconds"),
        (["match", "novice", sys.executable, "--option-b", "rules=open"], "with --rules"),
        (["train", "--out", "/no/such/folder/weights.npy"], "no folder /no/such/folder"),
        (["train", "--out", ""], "name of a file"),
        (
            ["match", "novice", "novice", "--openings", "fair", "--rules", "open,take-from=rim"],
            "no fair",
        ),
        (["book", "--out", "/no/such/folder/book.bin"], "no folder /no/such/folder"),
        (["starts", "--count", "9", "--candidates", "8"], "at least --count"),
    ],
)
def test_bad_input_gets_one_clear_line(arguments, cause):
    result = dara(*arguments)
    assert result.exit_code == 1
    assert len(result.output.splitlines()) == 1
    assert cause in result.output


def test_the_commands_and_the_levels_load_without_numpy():
    script = "import sys, engine.cli, engine.levels; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
