"""The project as it stood at another commit."""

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
