"""What a host does with SQLite's files, and what a power cut may."""

import shutil
import signal
import subprocess
import sys

import pytest

from tests.conftest import RELAXED
from tests.games.ops.test_backup import query, refusal
from tests.harness.client import Person
from tests.harness.processes import ROOT, Site, environment

pytestmark = pytest.mark.slow

# Prints the site's settings, and then whether a writer could have run beside a checkpoint.
WATCHED_CHECKPOINT = """
import sqlite3
from config import startup
startup.set_up_django()
from django.db import connection
from games.storage import sqlite

def watch(statement):
    if "wal_checkpoint" in statement:
        try:
            sqlite3.connect(sqlite.database_file(), 0).execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            print(error)

def connect(*arguments, real=sqlite._connect):
    (database := real(*arguments)).set_trace_callback(watch)
    return database

sqlite._connect = connect
for name in ("synchronous", "wal_autocheckpoint"):
    print(name, *connection.cursor().execute(f"PRAGMA {name}").fetchone())
sqlite.checkpoint()
"""


def test_every_commit_is_flushed_and_none_can_race_a_checkpoint(tmp_path):
    command, env = [sys.executable, "-c", WATCHED_CHECKPOINT], environment(tmp_path)
    said = subprocess.check_output(command, cwd=ROOT, env=env, text=True)
    assert said.splitlines() == ["synchronous 2", "wal_autocheckpoint 0", "database is locked"]


def test_a_log_is_replayed_over_its_own_file_and_no_other(tmp_path):
    file, older, own = tmp_path / "data/dara.sqlite3", tmp_path / "older", tmp_path / "own"
    with Site(tmp_path, **RELAXED) as site:
        player = Person(site)
        game = player.new_game("local")
        site.stop(signal.SIGTERM)
        shutil.copy(file, older)
        site.start()
        assert player.act(game, "move", move="c3") == 200
        site.stop()
        file.rename(own)
        assert "another copy of this file" in refusal(tmp_path, "migrate")
        shutil.copy(older, file)
        assert "another copy of this file" in refusal(tmp_path, "serve", "--port", site.port)
        assert file.read_bytes() == older.read_bytes()
        own.replace(file)
        site.start()
        assert player.state(game)["moves"] == ["c3"]

        # After a clean stop the one file is the whole site, with no key beside it.
        site.stop(signal.SIGTERM)
        shutil.copy(older, file)
        (tmp_path / "data/secret-key").unlink()
        site.start()
        assert (player.state(game)["you"], player.state(game)["moves"]) == ("both", [])

        # Copied over a running site's file, it stops the site before anything is written to it.
        with file.open("r+b") as same_file:
            same_file.write(older.read_bytes())
        assert site.popen.wait(60) == 1
        assert "another copy of this file" in site.output()
    for suffix in ("wal", "shm"):
        file.with_name(f"{file.name}-{suffix}").unlink()
    assert query(tmp_path, "PRAGMA integrity_check") == [("ok",)]
