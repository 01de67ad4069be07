import re

import pytest

from games.models import Game
from tests import positions
from tests.games.people import Visitor, computer_answers
from tests.vectors import ENDINGS


@pytest.fixture
def player():
    return Visitor()


@pytest.mark.parametrize("case", ENDINGS, ids=lambda case: case["case"])
def test_the_site_ends_games_as_the_rules_do(player, case):
    game = player.new_game("local", rules=case["rules"], position=case["position"])
    for version, move in enumerate(case["moves"].split()):
        action = {"action": "move", "move": move, "version": version}
        assert player.post(f"/g/{game}/act", action).status_code == 200
    state = player.state(game)
    assert (state["position"], state["result"]) == (case["after"], case["result"])
    assert state["reason"] == case["reason"]
    assert bool(state["legal"]) == (case["result"] is None)


@pytest.mark.parametrize(
    ("fields", "status", "cause"),
    [
        ({"action": "move", "move": "a1", "version": 0}, 409, "has moved on"),
        ({"action": "move", "move": "c3", "version": 2}, 422, "That hole is taken"),
        ({"action": "move", "move": "pass", "version": 2}, 422, "may not pass"),
        ({"action": "move", "move": "z9", "version": 2}, 422, "not a move"),
        ({"action": "move", "version": 2}, 422, "not a move"),
        ({"action": "move", "move": "a1"}, 422, "version"),
        ({"action": "move", "move": "a1", "version": "2.0"}, 422, "version"),
        ({"action": "fly", "version": 2}, 422, "no such action"),
        ({"action": "move", "move": "a1", "version": 2, "pad": "x" * 5000}, 422, "too large"),
        ({"action": "move", "move": "a1", "version": 2, "pad": "x" * 2**21}, 422, "too large"),
        ({"action": "draw", "version": 2}, 403, "games with a friend"),
    ],
)
def test_a_refused_action_changes_nothing_and_says_why(player, fields, status, cause):
    game = player.new_game("novice")
    player.play(game, "c3")
    computer_answers("d3")
    before = player.state(game)
    response = player.post(f"/g/{game}/act", fields)
    assert response.status_code == status
    assert cause in response.text
    assert player.state(game) == before


def test_nobody_moves_out_of_turn_or_in_another_persons_game(player):
    game = player.new_game("novice")
    other = Visitor()
    other.new_game("novice")
    for stranger in (Visitor(), other):
        assert stranger.act(game, "move", move="c3") == stranger.act(game, "resign") == 403
    player.play(game, "c3")
    assert player.act(game, "move", move="a1") == 403
    assert player.state(game)["moves"] == ["c3"]


def test_the_server_plays_forced_passes_and_announces_them(player):
    game = player.new_game("local", position=positions.PASSES)
    player.play(game, "f1", "a3")
    assert player.state(game)["moves"] == ["f1", "a3", "pass"]
    assert "Black could not drop, and passed." in player.sees(game)


def test_the_start_of_stepping_is_announced(player):
    game = player.new_game("local", position=positions.LAST_DROP)
    player.play(game, "b2")
    assert "The drops are over" in player.sees(game)


def test_a_near_draw_is_warned_of(player):
    game = player.new_game("local", position=positions.SHUFFLE)
    player.play(game, *positions.THERE_AND_BACK[:3])
    assert "come up twice" not in player.sees(game)
    player.play(game, positions.THERE_AND_BACK[3])
    assert "come up twice" in player.sees(game)

    game = player.new_game("local", position=positions.SHUFFLE[:-1] + "49")
    assert "A draw in" not in player.sees(game)
    player.play(game, "a1-a2")
    assert "A draw in 10 steps" in player.sees(game)


def test_the_board_carries_choices_only_for_the_side_to_move(player):
    game = player.new_game("novice", position=positions.CAPTURE)
    board = player.sees(game)
    assert "c2-c3:a3b3c3" in board
    assert re.search('data-victims="(.*?)"', board)[1] == "f2 b4 d4 a5"
    assert "victim-safe:xb1,xc1,xd1" in board
    assert "data-moves" not in Visitor().sees(game)


def test_polling_leaves_out_a_game_that_has_not_changed(player):
    game = player.new_game("local")
    assert player.get(f"/g/{game}/board?revision=0").text == ""
    player.play(game, "c3")
    assert 'data-version="1"' in player.get(f"/g/{game}/board?revision=0").text


def test_the_record_names_the_players_and_the_ending(player):
    game = player.new_game("novice")
    player.play(game, "c3")
    computer_answers("d3")
    assert player.act(game, "resign", version="") == 200
    record = player.get(f"/g/{game}/record.txt").text
    for line in ('[Black "Guest"]', '[White "Novice"]', '[Reason "resignation"]', "1. c3 d3"):
        assert line in record
    assert Game.objects.get().result == "white"
