import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.games.ops.test_backup import dara
from tests.harness import services
from tests.harness.processes import ROOT, environment

pytestmark = pytest.mark.slow

# Brings a database as far as the first release, and on until it dies where it would record one.
KILLED = """
import os, sys
from config import startup
startup.set_up_django()
from django.core.management import call_command
from django.core.management.commands.migrate import Command
from django.db.migrations.recorder import MigrationRecorder

def record(self, app, name, real=MigrationRecorder.record_applied):
    if f"{app}.{name}" == sys.argv[2]:
        os._exit(9)
    real(self, app, name)

call_command("migrate", "games", "0003", verbosity=0)
MigrationRecorder.record_applied = record
call_command("migrate" if sys.argv[1] == "ours" else Command(), verbosity=0)
"""


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
@pytest.mark.parametrize(
    ("command", "migration"),
    [("ours", "games.0009_tournament_games"), ("Django's", "progress.0001_initial")],
)
def test_an_upgrade_that_was_killed_finishes_on_the_next_try(
    tmp_path, database, command, migration
):
    with ExitStack() as stack:
        settings = {}
        if database == "postgresql":
            settings["DATABASE_URL"] = stack.enter_context(services.postgresql(tmp_path)).url
        killed = [sys.executable, "-c", KILLED, command, migration]
        assert (
            subprocess.run(killed, cwd=ROOT, env=environment(tmp_path, **settings)).returncode == 9
        )
        assert "up to date" in dara(tmp_path, "migrate", **settings)
        assert "players: 0" in dara(tmp_path, "backup", tmp_path / "file", **settings)
