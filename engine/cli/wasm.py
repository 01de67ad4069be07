"""Rebuilding the browser's kernel."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import click

from engine.cli.shared import plain_errors

_ROOT = Path(__file__).parents[2]


@click.command()
@click.option("--linker", default="wasm-ld", show_default=True)
@plain_errors()
def build_wasm(linker: str) -> None:
    """Rebuild static/wasm/ from the kernel's source, in a checkout."""
    from engine.search.native import COMPILER_SETTINGS

    folder = _ROOT / "static" / "wasm"
    if not folder.is_dir():
        raise ValueError("this needs a checkout of the source")
    if not shutil.which(linker):
        raise ValueError(f"there is no {linker}; install lld, or name its wasm-ld with --linker")
    command = [sys.executable, "-m", "engine.wasm.build", str(folder), linker]
    if subprocess.run(command, cwd=_ROOT, env={**os.environ, **COMPILER_SETTINGS}).returncode:
        raise ValueError("compiling the kernel failed")
    click.echo(f"Wrote {folder}")
