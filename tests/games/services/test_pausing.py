"""A timed game on one device runs only while its page is open."""

import pytest

from games.models import Game
from games.services import clocks
from tests.games.people import Visitor
from tests.harness.client import Person
from tests.harness.waiting import wait_for


@pytest.fixture
def me():
    return Visitor()


@pytest.fixture
def game(time, me):
    game = me.new_game("local", clock="1+2")
    me.play(game, "c3", "d3")
    return game


@pytest.fixture
def wait(time):
    def wait(seconds, every_two=lambda: None):
        for _ in range(seconds // 2):
            time.passes(2)
            every_two()
            clocks.flag_overdue_games()

    return wait


def clock(game):
    state = Visitor().state(game)
    return state["clocks"]["black"] / 1000, state["clocks"]["running"], state["result"]


def test_it_pauses_when_it_was_last_seen_and_goes_on_when_it_is_opened(me, game, wait):
    wait(20, lambda: me.sees(game))
    wait(120)
    assert clock(game) == (40, None, None)
    me.sees(game)
    wait(10, lambda: me.sees(game))
    assert clock(game) == (30, "black", None)


def test_no_flag_falls_between_the_closing_and_the_pause(me, game, wait):
    wait(58, lambda: me.sees(game))
    wait(20)
    assert clock(game) == (2, None, None)


def test_the_flag_falls_while_the_page_is_open(me, game, wait):
    wait(60, lambda: me.sees(game))
    assert clock(game) == (0, None, "white")


def test_neither_a_watcher_nor_a_hidden_page_keeps_it_running(me, game, wait):
    wait(80, lambda: (Visitor().sees(game), me.get(f"/g/{game}/board?hidden=1")))
    assert clock(game) == (60, None, None)


def test_a_program_that_polls_the_state_sees_the_flag_fall(me, game, wait):
    wait(20)
    wait(62, lambda: me.state(game))
    assert clock(game) == (0, None, "white")


def test_a_move_ends_the_pause_and_earns_its_increment(me, game, wait):
    wait(80)
    me.play(game, "a1")
    assert clock(game) == (62, "white", None)


def test_an_outage_before_the_pause_gives_back_no_time_that_was_used(time, me, game, wait):
    wait(20, lambda: me.sees(game))
    time.jumps(600)
    clocks.beat()
    wait(20)
    assert Game.objects.get().black_ms == 40_000


@pytest.mark.slow
def test_a_socket_sets_it_going_and_sees_the_flag_fall(either_site):
    me, watcher = Person(either_site), Person(either_site)
    game = me.new_game("local", clock="0.03+0")
    for move in ("c3", "d3"):
        me.act(game, "move", move=move)
    wait_for(lambda: watcher.state(game)["clocks"]["running"] is None, "the pause")
    assert watcher.state(game)["result"] is None
    with me.socket(game) as socket:
        socket.await_text("Black ran out of time.")
