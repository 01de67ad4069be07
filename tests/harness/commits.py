"""Copies of the project: as it stood at another commit, or as it is now."""

import shutil
import subprocess

import click

from tests.harness.processes import ROOT


def unpack(commit, folder):
    """Returns `folder`, where `python -m config` then runs that commit with today's libraries."""
    folder.mkdir()
    command = ["git", "archive", "--end-of-options", commit]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise click.ClickException(f"cannot read {commit}: {archive.stderr.decode().strip()}")
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
    return folder


def copy_checkout(folder):
    """Returns `folder`, whose sources a test may edit."""
    for name in ("config", "engine", "games", "static", "templates"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("manage.py", "package.json"):
        shutil.copy(ROOT / name, folder)
    return folder


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
