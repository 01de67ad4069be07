import pytest

from games.services import clocks
from games.storage import steady_time
from tests import positions
from tests.games.people import Visitor, friends, take_turns


@pytest.fixture
def timed(time):
    """Three minutes and two seconds a move; both have moved, so Black's time runs."""
    game, black, white = friends(clock="3+2")
    take_turns(game, black, white, "c3", "d3")
    return game, black, white


def seconds(visitor, game):
    clocks = visitor.state(game)["clocks"]
    return clocks["black"] / 1000, clocks["white"] / 1000, clocks["running"]


def test_clocks_start_once_both_have_moved(time):
    game, black, white = friends(clock="3+2")
    time.passes(10)
    black.play(game, "c3")
    time.passes(10)
    assert seconds(black, game) == (180, 180, None)
    white.play(game, "d3")
    time.passes(10)
    assert seconds(black, game) == (170, 180, "black")
    black.play(game, "a1")
    assert seconds(black, game) == (172, 180, "white")


def test_a_pass_earns_no_increment(time):
    game, black, white = friends(clock="3+2", position=positions.PASSES)
    take_turns(game, black, white, "f1", "a3", "c3")
    assert black.state(game)["moves"].count("pass") == 2
    assert seconds(black, game) == (180, 182, "white")


def test_a_takeback_restores_the_times_stored_with_that_move(time, timed):
    game, black, white = timed
    for move, thought in (("a1", 10), ("f5", 20), ("a5", 30)):
        time.passes(thought)
        take_turns(game, black, white, move)
    assert white.act(game, "takeback") == black.act(game, "takeback") == 200
    assert seconds(black, game) == (172, 180, "white")


def test_the_flag_falls_with_nobody_there(time, timed):
    game, black, _ = timed
    time.passes(179.9)
    clocks.flag_overdue_games()
    assert black.state(game)["result"] is None
    time.passes(0.1)
    clocks.flag_overdue_games()
    assert (black.state(game)["result"], black.state(game)["reason"]) == ("white", "time")
    assert seconds(black, game) == (0, 180, None)


def test_a_move_after_the_flag_loses_on_time(time, timed):
    game, black, _ = timed
    time.passes(181)
    assert black.act(game, "move", move="a1") == 409
    assert (black.state(game)["moves"], black.state(game)["reason"]) == (["c3", "d3"], "time")


@pytest.mark.parametrize("first_back", ["sweep", "move"])
def test_an_outage_is_charged_to_nobody(time, timed, first_back):
    game, black, _ = timed
    time.passes(10)
    time.jumps(3600)
    if first_back == "sweep":
        clocks.flag_overdue_games()
    black.play(game, "a1")
    assert seconds(black, game) == (172, 180, "white")


@pytest.mark.parametrize("restarts", [False, True])
def test_a_step_back_in_time_stops_no_clock_and_charges_nobody(time, timed, restarts, monkeypatch):
    game, black, white = timed
    time.passes(10)
    time.jumps(-3600)
    if restarts:
        monkeypatch.setattr(steady_time, "_latest", None)
    clocks.flag_overdue_games()
    time.passes(5)
    assert seconds(black, game) == (165, 180, "black")
    black.play(game, "a1")
    white.sees(game)
    time.jumps(3600)  # An outage, or the time put right again.
    time.passes(1)
    clocks.flag_overdue_games()
    assert seconds(black, game) == (167, 180, "white")
    assert black.act(game, "claim") == 422
    time.passes(180)
    clocks.flag_overdue_games()
    assert black.state(game)["reason"] == "time"


def test_the_win_can_be_claimed_after_a_minute_counted_afresh_after_an_outage(time, timed):
    game, black, _ = timed
    black.play(game, "a1")
    time.passes(50)
    assert black.act(game, "claim") == 422
    time.jumps(600)
    time.passes(55)
    assert black.act(game, "claim") == 422
    assert "Claim the win" not in black.sees(game)
    time.passes(10)
    assert "Claim the win" in black.sees(game)
    assert black.act(game, "claim") == 200
    assert (black.state(game)["result"], black.state(game)["reason"]) == ("black", "abandoned")


def test_the_win_can_be_claimed_only_on_the_absent_players_turn(time, timed):
    game, black, _ = timed
    time.passes(80)
    assert "Claim the win" not in black.sees(game)
    assert "only on your opponent’s turn" in black.send(game, "claim").text
    black.play(game, "a1")
    assert black.act(game, "claim") == 200


def test_the_rule_of_absence_is_stated_with_the_clock():
    me = Visitor()
    rule, pause = "can lose by claim on their own turn", "The clocks pause"
    assert rule in me.get("/play/friend").text
    assert rule in Visitor().get(f"/g/{me.new_game('friend', clock='5+3')}").text
    assert rule not in me.get(f"/g/{me.new_game('friend')}").text
    assert pause in me.get(f"/g/{me.new_game('local', clock='5+3')}").text


def test_an_opponent_who_polls_is_not_gone(time, timed):
    game, black, white = timed
    black.play(game, "a1")
    time.passes(80)
    white.sees(game)
    assert black.act(game, "claim") == 422


def test_an_untimed_game_cannot_be_claimed(time):
    game, black, white = friends()
    take_turns(game, black, white, "c3", "d3")
    time.passes(90)
    assert black.act(game, "claim") == 422
