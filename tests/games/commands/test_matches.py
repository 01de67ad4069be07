import re

import pytest

from tests import positions
from tests.games.people import Visitor, friends, take_turns

# White takes a piece before Black takes White's third last.
TRADE = "ww..../..w.../....../..b..b/bb...b w 0 0 0"


@pytest.mark.parametrize(
    ("opponent", "match"), [("friend", "1"), ("friend", "11"), ("local", "x"), ("novice", "10")]
)
def test_other_lengths_and_opponents_are_refused(opponent, match):
    response = Visitor().post("/new", {"opponent": opponent, "match": match})
    assert (response.status_code, "A match is" in response.text) == (422, True)


@pytest.mark.parametrize(
    ("position", "moves", "points"),
    [
        (positions.WIN_IN_ONE, ["c2-c1xa5"], 2),
        (positions.BLOCK_IN_ONE, ["a4-a3"], 2),
        (TRADE, ["c4-c5xf1", "c2-c1xa5"], 1),
        (positions.SHUFFLE, positions.THERE_AND_BACK * 2, 0),
    ],
)
def test_a_win_on_the_board_with_no_piece_lost_scores_two_and_a_draw_nothing(
    position, moves, points
):
    game, black, white = friends(match="10", position=position)
    take_turns(game, black, white, *moves)
    state = black.state(game)
    assert state["result"]
    assert state["series"] == {"black": points, "white": 0}
    assert state["match"] == {"target": 10, "winner": None}
    assert ("two points" in black.sees(game)) == (points == 2)


def test_one_tap_swaps_colours_until_the_match_has_a_winner():
    game, host, friend = friends(match="3", position=positions.WIN_IN_ONE, nickname="Musa")

    def onward(player):
        assert player.act(game, "rematch") == 200
        return player.state(game)["rematch"]

    host.play(game, "c2-c1xa5")
    game = onward(friend)
    assert (host.state(game)["you"], host.state(game)["series"]) == (
        "white",
        {"black": 0, "white": 2},
    )
    assert re.findall(r">(\d/3)<", host.sees(game)) == ["0/3", "2/3"]
    host.act(game, "abort")
    game = onward(host)
    assert host.state(game)["you"] == "white"
    friend.act(game, "resign")
    assert host.state(game)["match"] == {"target": 3, "winner": "white"}
    titles = ["You won the match!", "You lost the match", "Musa wins the match"]
    assert all(
        title in each.sees(game)
        for title, each in zip(titles, (host, friend, Visitor()), strict=True)
    )
    assert onward(host) is None  # Another match takes two.
    fresh = host.state(onward(friend))
    assert (fresh["series"], fresh["match"]["target"]) == ({"black": 0, "white": 0}, 3)


def test_on_one_device_the_players_keep_their_numbers_and_a_game_that_has_a_next_stands():
    me = Visitor()
    game = me.new_game("local", match="3", position=positions.WIN_IN_ONE)
    me.play(game, "c2-c1xa5")
    assert "Player 1 wins" in me.sees(game)
    me.act(game, "rematch")
    second = me.state(game)["rematch"]
    assert me.act(game, "undo") == 422
    assert re.findall("<bdi>(.*?)<", me.sees(second)) == ["Player 2", "Player 1"]
    me.act(second, "resign", side="black")
    assert "Player 1 wins the match" in me.sees(second)
    assert me.state(me.new_game("local"))["match"] is None
