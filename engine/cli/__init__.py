"""The engine's commands. Heavy imports wait until a command runs."""

import click

from engine.cli.puzzles import mine_puzzles
from engine.cli.reasons import reasons
from engine.cli.records import replay
from engine.cli.tools import bench, calibrate, match, perft, train, ugi
from engine.cli.wasm import build_wasm

COMMANDS: list[click.Command] = [
    perft,
    ugi,
    bench,
    match,
    train,
    calibrate,
    mine_puzzles,
    reasons,
    replay,
    build_wasm,
]
