from functools import partial

import pytest

from games.models import Game
from tests.games.people import Visitor, friends, take_turns
from tests.games.services.test_races import together
from tests.games.services.test_slow_games import DAY
from tests.harness.client import Person


def kept(player, game, move):
    """What the page stores on the device."""
    state = player.state(game)
    fields = {name: state[name] for name in ("version", "revision", "position")}
    return fields | {"move": move, "ply": len(state["moves"])}


def send(player, game, unsent):
    return player.post(f"/g/{game}/unsent", unsent)


def test_a_move_is_played_once_and_a_repeat_is_told_that_it_arrived():
    game, black, white = friends(nickname="<b>Musa")
    black.play(game, "c3")
    unsent = kept(white, game, "d3")
    answers = [send(white, game, unsent) for _ in range(2)]
    black.play(game, "a1")
    answers.append(send(white, game, unsent))
    assert [answer.status_code for answer in answers] == [201, 200, 200]
    assert all("d3 against &lt;b&gt;Musa has been sent" in answer.text for answer in answers)
    assert black.state(game)["moves"] == ["c3", "d3", "a1"]


@pytest.mark.parametrize("fate", ["changed", "restored", "ended", "removed"])
def test_a_move_that_comes_too_late_is_not_played_and_its_player_is_told_why(time, fate):
    game, black, _ = friends(clock="1d")
    unsent = kept(black, game, "c3")
    if fate == "changed":
        black.play(game, "a1")
    elif fate == "restored":
        unsent["position"] = unsent["position"].replace(".", "w", 1)
    elif fate == "ended":
        time.skips(DAY)
    else:
        Game.objects.all().delete()
    answer = send(black, game, unsent).text
    assert "Your move c3 was not played" in answer
    assert f"{fate.replace('restored', 'changed')} before the move could be sent" in answer
    assert not Game.objects.filter(moves__text="c3").exists()


def test_the_next_person_at_the_device_neither_plays_the_move_nor_hears_of_it():
    game, black, _ = friends()
    unsent, player = kept(black, game, "c3"), Visitor()
    player.new_game("local")
    assert [send(each, game, unsent).status_code for each in (Visitor(), player)] == [204, 204]
    assert send(black, game, unsent | {"move": "z9"}).status_code == 422
    assert black.state(game)["moves"] == []


@pytest.mark.parametrize("was_seen", [True, False])
def test_a_move_declines_only_an_offer_that_its_player_had_seen(was_seen):
    game, black, white = friends()
    take_turns(game, black, white, "c3", "d3")
    before = kept(black, game, "a1")
    white.act(game, "draw")
    assert send(black, game, kept(black, game, "a1") if was_seen else before).status_code == 201
    assert ("declined" in white.sees(game)) == was_seen
    assert black.act(game, "draw", accept_only=1) == (422 if was_seen else 200)


def test_several_tabs_at_once_play_it_once(full_site):
    me = Person(full_site)
    game = me.new_game("friend", colour="black")
    Person(full_site).post(f"/g/{game}/join")
    answers = together(*[partial(me.post, f"/g/{game}/unsent", **kept(me, game, "c3"))] * 3)
    assert sorted(answer.status for answer in answers) == [200, 200, 201]
    assert all("has been sent" in answer.text for answer in answers)
