import re

from games.models import DeviceLink, Game, Move, Player
from tests.games.people import Visitor, friends, take_turns


def make_token(owner):
    return re.search(r"/continue#(\w+)", owner.post("/devices/link").text)[1]


def follow(visitor, token):
    return visitor.post("/continue", {"token": token}).status_code


def test_a_link_makes_both_browsers_one_player_with_the_games_and_ladder_of_both():
    phone, laptop = Visitor(), Visitor()
    games = [phone.new_game("novice"), laptop.new_game("novice")]
    Player.objects.filter(pk=Game.objects.get(pk=games[1]).black_id).update(unlocked=2)
    token = make_token(phone)
    assert token not in str(list(DeviceLink.objects.values()))
    assert "Never open someone else’s link" in laptop.get("/continue").text
    assert follow(laptop, token) == 302
    assert {each.state(game)["you"] for each in (phone, laptop) for game in games} == {"black"}
    assert Player.objects.get().unlocked == 2


def test_a_wrong_token_and_a_live_opponent_are_refused():
    game, black, white = friends()
    token = make_token(black)
    assert follow(white, token[:-1]) == 422
    assert follow(white, token) == 409
    assert white.state(game)["you"] == "white"
    white.act(game, "resign")
    assert follow(white, token) == 302
    assert white.get(f"/g/{game}").status_code == white.get("/games").status_code == 200


def test_revoking_signs_the_linked_devices_out():
    phone, laptop = Visitor(), Visitor()
    game = phone.new_game("novice")
    token = make_token(phone)
    follow(laptop, token)
    phone.post("/devices/revoke")
    assert (phone.state(game)["you"], laptop.state(game)["you"]) == ("black", None)
    assert laptop.act(game, "move", move="c3") == 403
    assert follow(laptop, token) == 422


def test_leaving_a_device_deletes_nothing_and_the_next_person_is_a_stranger():
    school = Visitor()
    school.get("/")
    game = school.new_game("novice")
    token = make_token(school)
    school.post("/devices/leave")
    school.new_game("novice")
    assert school.state(game)["you"] is None
    home = Visitor()
    follow(home, token)
    assert home.state(game)["you"] == "black"


def test_forgetting_removes_a_player_and_leaves_opponents_their_games():
    shared, black, white = friends(nickname="Secret")
    take_turns(shared, black, white, "c3", "d3")
    own = [black.new_game(opponent) for opponent in ("novice", "local", "friend")]
    black.post("/devices/forget")
    assert [black.get(f"/g/{game}").status_code for game in own] == [404] * 3
    state = white.state(shared)
    assert (state["moves"], state["result"]) == (["c3", "d3"], "white")
    assert "Secret" not in str([list(model.objects.values()) for model in (Game, Player)])
    assert Visitor().post(f"/g/{shared}/join").status_code == 409
    assert white.act(shared, "rematch") == 422

    white.post("/devices/forget")
    assert [model.objects.count() for model in (Game, Move, Player)] == [0, 0, 0]


def test_the_link_that_a_shared_computer_came_by_dies_when_it_is_left():
    phone, school = Visitor(), Visitor()
    game = phone.new_game("novice")
    assert "will not reach these games again" in phone.get("/devices").text
    token = make_token(phone)
    follow(school, token)
    assert "will not reach these games again" not in school.get("/devices").text
    school.post("/devices/leave")
    assert follow(school, token) == 422
    assert phone.state(game)["you"] == "black"
