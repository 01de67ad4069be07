"""Clocks and presence when the database stalls, a socket falls silent or a page only polls."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager
from datetime import datetime, timedelta

import pytest

from engine.rules import Side
from games.live.room import Room
from games.models import Device, Game
from games.players.visitors import Visitor
from games.services import clocks
from games.storage import presence
from games.storage.presence import Attendance
from games.storage.snapshot import Snapshot
from tests.games.people import friends, take_turns
from tests.harness import client
from tests.harness.waiting import wait_for


def running_game():
    game, black, white = friends(clock="1+0")
    take_turns(game, black, white, "c3", "d3")
    return game, black, white


@pytest.fixture
def stall(time, monkeypatch):
    """The next wait for a game's lock takes 70 seconds."""
    changing, waits = clocks.changing, [70]

    @contextmanager
    def slowly(*args):
        time.jumps(waits.pop() if waits else 0)
        with changing(*args) as change:
            yield change

    return lambda: monkeypatch.setattr(clocks, "changing", slowly)


def test_a_wait_for_the_lock_costs_no_time(stall):
    game, black, _ = running_game()
    stall()
    black.play(game, "a1")
    stored = Game.objects.get(pk=game)
    assert (stored.result, stored.black_ms) == ("", 60_000)


def test_the_claim_comes_and_goes_with_the_clocks():
    class Page:
        language, revision = "en", -1

        async def push(self, html):
            self.html = html

    game, black, _ = running_game()
    black.play(game, "a1")
    room, page = Room(Game.objects.get(pk=game)), Page()
    page.visitor = Visitor(player_id=room.game.black_id)
    room.sockets, room.attendance = {page}, Attendance(long_gone=frozenset([Side.WHITE]))
    asyncio.run(room.show(Snapshot.load(game)))
    assert "Claim the win" in page.html
    black.act(game, "resign")
    asyncio.run(room.show(Snapshot.load(game)))
    assert '<div id="claim" hx-swap-oob="patch"></div>' in page.html


def test_a_posted_action_is_answered_with_the_claim(time):
    game, black, white = friends(clock="5+0")
    take_turns(game, black, white, "c3", "d3")
    time.passes(80)
    assert "Claim the win" in black.send(game, "move", move="a1").text
    assert '<div id="claim" hx-swap-oob="patch"></div>' in black.send(game, "claim").text


def test_a_script_that_reads_the_state_is_here():
    game, black, _ = friends()
    assert not presence.attendance_at(Game.objects.get(pk=game)).here
    black.state(game)
    assert presence.attendance_at(Game.objects.get(pk=game)).here == {Side.BLACK}


def test_polling_corrects_a_running_clock(time):
    game, black, _ = running_game()
    time.passes(10)
    html = black.get(f"/g/{game}/board", {"revision": Game.objects.get(pk=game).revision}).text
    assert ('data-ms="50000"' in html, 'id="board"' in html) == (True, False)


def test_the_public_preview_never_carries_a_cookie(time):
    game, black, _ = friends()
    Device.objects.update(seen_at=time.now - timedelta(days=2))
    assert not black.get(f"/g/{game}/preview.png").cookies
    assert "sessionid" in black.get(f"/g/{game}").cookies


def test_a_lost_socket_left_when_it_was_last_heard(site):
    def seen(game):
        with closing(sqlite3.connect(site.folder / "data/dara.sqlite3")) as database:
            sql = (
                "SELECT role, count, seen_at FROM games_presence WHERE game_id = ? AND source != ?"
            )
            rows = database.execute(sql, [game, "http"]).fetchall()
        return {role: (count, datetime.fromisoformat(at)) for role, count, at in rows}

    game, black, white = client.friends(site)
    with black.socket(game) as lost:
        lost.connection.send('{"action": "ping"}')
        lost.await_text("data-pong")
        with white.socket(game):
            _, white_came_at = wait_for(lambda: seen(game).get("white"), "White's arrival")
            wait_for(lambda: "black" in seen(game), "Black's arrival")
            lost.connection.close_socket()
            wait_for(lambda: seen(game)["black"][0] == 0, "Black's departure")
    assert seen(game)["black"][1] < white_came_at
