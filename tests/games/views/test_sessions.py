"""A player keeps their games if the site runs on the wrong database for a while."""

from contextlib import contextmanager

import pytest
from django.contrib.sessions.models import Session

from games.models import Device, Player
from games.views.sessions import COOKIE
from tests.games.people import Visitor, friends


def key_of(visitor):
    return visitor.cookies["sessionid"].value


@contextmanager
def unknown(visitor):
    session = Session.objects.get(pk=key_of(visitor))
    Session.objects.filter(pk=session.pk).delete()
    yield
    session.save()


def test_no_page_touches_a_cookie_that_the_database_does_not_know():
    me = Visitor()
    game = me.new_game("local")
    with unknown(me):
        for path in ("/", "/games", "/devices", "/rules", "/offline", f"/g/{game}", "/g/none"):
            assert "sessionid" not in me.get(path).cookies, path
        assert "sessionid" not in me.post("/devices/forget").cookies
    assert me.state(game)["you"] == "both"


def test_a_game_begun_meanwhile_joins_the_earlier_ones():
    me = Visitor()
    earlier, key = me.new_game("local"), key_of(me)
    with unknown(me):
        later = me.new_game("local")
        assert (key_of(me) != key, me.state(earlier)["you"]) == (True, None)
    assert [me.state(game)["you"] for game in (earlier, later)] == ["both", "both"]
    assert (Player.objects.count(), Device.objects.get().linked) == (1, False)
    assert me.cookies[COOKIE].value == ""


def test_the_browser_follows_the_site_from_one_database_to_the_other_and_back():
    me = Visitor()
    earlier = me.new_game("local")
    with unknown(me):
        later = me.new_game("local")
    with unknown(me):
        assert [me.state(game)["you"] for game in (earlier, later)] == ["both", None]
    assert [me.state(game)["you"] for game in (earlier, later)] == ["both", "both"]


def test_watching_a_tournament_meanwhile_costs_no_seat():
    me, host = Visitor(), Visitor()
    game, page = me.new_game("local"), host.post("/t/new", {"name": "Club"}).url
    with unknown(me):
        me.post(f"{page}/join", follow=True)
    assert me.state(game)["you"] == "both"
    assert me.get(f"{page}/state.json").json()["you"]


def test_the_two_stay_apart_while_they_play_each_other():
    me = Visitor()
    own, game = me.new_game("local"), me.new_game("friend", colour="black")
    with unknown(me):
        me.post(f"/g/{game}/join")
    assert (me.state(game)["you"], me.state(own)["you"]) == ("white", None)
    assert me.act(game, "abort") == 200
    assert me.state(own)["you"] == "both"


@pytest.mark.parametrize("cookie", ["sessionid", COOKIE])
def test_a_key_that_a_client_chose_is_never_used(cookie):
    me, chosen = Visitor(), "a" * 32
    me.cookies[cookie] = chosen
    me.new_game("local")
    assert key_of(me) != chosen
    assert not Session.objects.filter(pk=chosen).exists()


def test_a_planted_cookie_takes_nobodys_games():
    me, other = Visitor(), Visitor()
    game = me.new_game("local")
    other.new_game("local")
    me.cookies[COOKIE] = key_of(other)
    assert (me.state(game)["you"], other.state(game)["you"]) == ("both", None)


def test_forget_me_leaves_no_earlier_seat_on_the_device():
    me = Visitor()
    game = me.new_game("local")
    with unknown(me):
        me.new_game("local")
        me.post("/devices/forget")
    assert me.state(game)["you"] is None


def test_a_new_secret_key_costs_no_seat(settings):
    game, black, _ = friends()
    settings.SECRET_KEY = "made anew"
    assert black.state(game)["you"] == "black"
