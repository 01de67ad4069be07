"""Checks of the dependencies that need the package index. See docs/programmers/dependencies.md."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from tests.harness.processes import ROOT

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
# uv's name for a platform: its `sys_platform`, its `platform_machine` and its Pythons.
PLATFORMS = {
    "x86_64-manylinux_2_28": ("linux", "x86_64", PYTHONS),
    "aarch64-manylinux_2_28": ("linux", "aarch64", PYTHONS),
    "aarch64-apple-darwin": ("darwin", "arm64", PYTHONS),
    "x86_64-apple-darwin": ("darwin", "x86_64", PYTHONS[:3]),
    "x86_64-pc-windows-msvc": ("win32", "AMD64", PYTHONS),
}
OLDEST_MACOS = "12.0"
# What rests most on the libraries: the server and its sockets, the compiler, reading records.
OLDEST_TESTS = (
    "tests/config",
    "tests/engine/records",
    "tests/engine/search",
    "tests/games/access/test_limits.py",
    "tests/games/live",
    "tests/stack/test_stalls.py",
)
UV = (sys.executable, "-m", "uv", "--quiet")
# http-ece is published only as source, but is pure Python.
WHEELS_ONLY = ("--only-binary", ":all:", "--no-binary", "http-ece")


def resolve(source, *options, **environment):
    command = [*UV, "pip", "compile", source, *WHEELS_ONLY, *options]
    env = {**os.environ, **environment}
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)


@click.group()
def main():
    pass


@main.command()
def platforms():
    """The pins, and the ranges, resolve to wheels alone on every platform of the README."""
    failed = False
    for platform, (_, _, pythons) in PLATFORMS.items():
        for python in pythons:
            target = ("--python-platform", platform, "--python-version", python)
            for source in ("requirements.txt", "pyproject.toml"):
                result = resolve(source, *target, MACOSX_DEPLOYMENT_TARGET=OLDEST_MACOS)
                verdict = result.stderr if result.returncode else "ok"
                click.echo(f"{platform:<24}{python:<6}{source:<18}{verdict}")
                failed |= bool(result.returncode)
    sys.exit(failed)


@main.command()
@click.argument("tests", nargs=-1)
def oldest(tests):
    """Runs tests with each dependency at its lower bound."""
    lowest = resolve("pyproject.toml", "--resolution", "lowest-direct", "--python", sys.executable)
    if lowest.returncode:
        raise click.ClickException(lowest.stderr)
    with tempfile.TemporaryDirectory(prefix="dara-oldest-") as folder:
        python = Path(folder, "bin", "python")
        subprocess.run([*UV, "venv", "--python", sys.executable, folder], check=True)
        install = [*UV, "pip", "install", "--python", python, "-r", "-", "--editable", ".[dev]"]
        subprocess.run(install, cwd=ROOT, input=lowest.stdout, text=True, check=True)
        sys.exit(subprocess.call([python, "-m", "pytest", *(tests or OLDEST_TESTS)], cwd=ROOT))


if __name__ == "__main__":
    main()
