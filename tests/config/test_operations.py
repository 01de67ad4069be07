import logging
import signal
import sqlite3
import sys
from contextlib import closing
from datetime import timedelta

import pytest
from click.testing import CliRunner
from django.contrib.sessions.models import Session
from django.utils import timezone

from config import startup
from config.cli import main
from config.logs import OneLineFormatter
from games.models import Game, Move, Player
from games.ops import database
from games.storage import presence
from tests.games.people import Visitor, friends
from tests.harness.client import Person
from tests.harness.processes import Site
from tests.harness.waiting import wait_for

# Apprentice always fails, and Expert thinks until the file `go` is in the data folder.
FAULTY_DARA = """
import os, pathlib, time
from config.cli import main
from engine.tasks import TASKS

def choose(level, sound=TASKS["choose-move"], **arguments):
    if level == "apprentice":
        raise RuntimeError("broken\\non purpose")
    while level == "expert" and not pathlib.Path(os.environ["DARA_DATA_DIR"], "go").exists():
        time.sleep(0.02)
    return sound(level=level, **arguments)

TASKS["choose-move"] = choose
main()
"""


@pytest.fixture
def dara(db, monkeypatch):
    # The checks at start would close the connection that holds the test's transaction.
    monkeypatch.setattr(startup, "set_up_django", lambda: None)
    monkeypatch.setattr(database, "prepare_database", lambda **_: None)
    return lambda *arguments: CliRunner().invoke(main, arguments)


def days_ago(days):
    return timezone.now() - timedelta(days)


def games():
    return set(Game.objects.values_list("pk", flat=True))


def test_prune_spares_played_games_unless_asked(dara):
    host = Visitor()
    fresh, stale = host.new_game("friend"), host.new_game("friend")
    played, black, _ = friends()
    black.play(played, "c3")
    Game.objects.exclude(pk=fresh).update(updated_at=days_ago(31))
    Session.objects.create(session_key="old", expire_date=days_ago(1))
    assert dara("prune").output == (
        "Expired sessions deleted: 1\nInvitations deleted: 1\nUnreachable players deleted: 0\n"
    )
    assert (games(), stale in games(), Session.objects.count()) == ({fresh, played}, False, 3)
    assert "Played games deleted: 0" in dara("prune", "--games", "32").output
    assert "Played games deleted: 1" in dara("prune", "--games", "30").output
    assert (games(), Move.objects.count()) == ({fresh}, 0)


def test_prune_spares_an_old_invitation_that_is_still_looked_at(dara):
    host = Visitor()
    viewed, left_open, _ = (host.new_game("friend") for _ in range(3))
    Game.objects.update(updated_at=days_ago(31))
    host.get(f"/g/{viewed}")
    presence.record("web", {(left_open, "black"): 1})
    assert "Invitations deleted: 1" in dara("prune").output
    assert games() == {viewed, left_open}


def test_an_operator_removes_one_game_by_its_link(dara):
    doomed, other = friends()[0], friends()[0]
    assert dara("remove", "game", f"https://dara.example.org/g/{doomed}/review").exit_code == 0
    assert games() == {other}
    assert "there is no game" in dara("remove", "game", doomed).output


def test_an_operator_removes_a_nickname_and_the_game_goes_on(dara):
    game, black, white = friends(nickname="Rude word")
    friends(nickname="Amina")
    revision = Game.objects.get(pk=game).revision
    assert dara("remove", "nickname", "Rude word").exit_code == 0
    assert "Rude" not in white.get(f"/g/{game}").text
    assert Game.objects.get(pk=game).revision == revision + 1
    assert set(Player.objects.values_list("nickname", flat=True)) == {"", "Amina"}
    black.play(game, "c3")
    assert dara("remove", "nickname", "").exit_code == 1


@pytest.mark.parametrize(
    ("kind", "argument", "cause"),
    [
        ("game", "abc\udcff", "GAME holds a character that cannot be stored (U+DCFF)"),
        ("nickname", "A\udce9cha", "NICKNAME holds a character that cannot be stored (U+DCE9)"),
        ("game", "http://[/g/abc", "there is no game"),
    ],
)
def test_an_argument_that_cannot_be_looked_up_is_refused(dara, kind, argument, cause):
    assert cause in dara("remove", kind, argument).output


def test_an_event_is_one_line_without_its_secrets():
    try:
        try:
            raise OSError("redis://:hunter2@cache:6379/0 refused")
        except OSError as cause:
            raise ValueError("duplicate key\nDETAIL:  Key (session_key)=(abc123)") from cause
    except ValueError:
        text = "a\nforged line \x1b[2J with the-secret-key"
        record = logging.LogRecord("games", logging.ERROR, "", 0, text, (), sys.exc_info())
    line = OneLineFormatter(["the-secret-key"]).format(record)
    assert line.isprintable()
    assert "ValueError: duplicate key at config/test_operations.py:" in line
    assert "from OSError: redis://:***@cache" in line
    assert not any(secret in line for secret in ("hunter2", "abc123", "the-secret-key"))


@pytest.mark.slow
def test_a_failing_job_is_given_up_visibly_and_a_stop_hands_back_the_one_in_hand(tmp_path):
    def job_of(game):
        with closing(sqlite3.connect(tmp_path / "data/dara.sqlite3")) as database:
            sql = "SELECT attempts, due_at <= strftime('%Y-%m-%d %H:%M:%f') FROM games_job"
            return database.execute(f"{sql} WHERE game_id = ?", [game]).fetchone()

    with Site(tmp_path, dara=[sys.executable, "-c", FAULTY_DARA], DARA_UNLOCK_ALL="1") as site:
        player = Person(site.wait_for_engine())
        failing, slow, sound = (
            player.new_game(level, colour="white") for level in ("apprentice", "expert", "novice")
        )
        assert len(player.await_turn(sound)["moves"]) == 1
        wait_for(lambda: "could not move" in player.get(f"/g/{failing}").text, "the giving up")
        assert "gave up on the move" in site.output()
        assert all(line.startswith(("20", "Dara")) for line in site.output().splitlines())
        assert job_of(slow) == (1, False)
        site.popen.send_signal(signal.SIGTERM)
        wait_for(lambda: job_of(slow) == (0, True), "the job to be handed back")
        (tmp_path / "data/go").touch()
        assert site.popen.wait(60) == 0
