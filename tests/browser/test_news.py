"""What a player is told while things happen elsewhere."""

import re

import pytest
from playwright.sync_api import expect

from tests.harness.bad_network import BadNetwork
from tests.harness.client import Person
from tests.harness.waiting import wait_for


@pytest.fixture
def network(site):
    with BadNetwork(site) as relay:
        yield relay


def against(friend, me, **fields):
    game = me.new_game("friend", colour="black", **fields).state()["id"]
    friend.post(f"/g/{game}/join", nickname="Guest 7")
    me.play("c3")
    friend.act(game, "move", move="d3")
    me.await_turn()
    return game


def test_a_resignation_stays_shown_as_being_sent_and_the_clock_as_unknown(visit, site, network):
    me = visit(network, expects_network_errors=True)
    against(Person(site), me, clock="5+3")
    me.page.route("**/act", lambda route: route.abort())
    network.hold()
    me.button("Resign").click()
    me.page.locator("dialog[open]").get_by_text("Resign", exact=True).press("Enter")
    for _ in range(2):
        me.page.wait_for_event("requestfailed", lambda request: request.url.endswith("/act"))
    expect(me.status).to_contain_text("Sending…")
    clock = me.page.locator("#seat-black .clock")
    expect(clock).to_have_text(re.compile(r"\d:\d\d\?$"))
    me.page.unroute("**/act")
    network.resume()
    expect(me.status).to_have_text("You lost Black resigned.")
    expect(clock).to_have_text(re.compile(r"\d:\d\d$"))
    assert "no connection" not in me.page.locator("#announcer").text_content()


def test_a_refusal_a_result_and_a_forgotten_name_reach_whoever_is_looking_back(visit, site):
    me, friend = visit(), Person(site)
    game = against(friend, me)
    me.button("Offer draw").click()
    expect(me.button("Withdraw")).to_be_visible()
    friend.act(game, "decline", offer="draw")
    expect(me.page.locator("#announcer")).to_contain_text("Your opponent declined the draw.")
    me.button("Previous move").click()
    expect(me.page.locator("h1")).to_have_text("Guest against Guest 7")
    friend.post("/devices/forget")
    expect(me.status).to_have_text("You won! White left the game. Looking back. Move 1 of 2.")
    assert "Guest 7" not in me.page.locator("body").text_content()


def test_a_friend_who_is_beaten_to_the_seat_is_told(visit, site):
    game, late = Person(site).new_game("friend"), visit()
    late.page.goto(f"/g/{game}")
    Person(site).post(f"/g/{game}/join")
    expect(late.page.locator(".door > .note")).to_have_text("Both seats are taken. You can watch.")


def test_choosing_a_clock_shows_the_rule_that_comes_with_it(visit):
    me = visit()
    me.page.goto("/play/friend")
    rule = me.page.get_by_text("can lose by claim")
    expect(rule).to_be_hidden()
    me.page.get_by_label("5+3").check()
    expect(rule).to_be_visible()


def test_a_timed_game_on_one_device_rests_while_it_is_hidden_though_its_socket_opens(visit, site):
    me = visit()
    game = me.new_game("local", clock="1+0").state()["id"]
    for move in ("c3", "d3"):
        me.play(move)
    me.page.add_init_script("Object.defineProperty(document, 'hidden', {get: () => !window.shown})")
    me.page.reload()
    watcher = Person(site)
    wait_for(lambda: watcher.state(game)["clocks"]["running"] is None, "the pause", timeout=24)
    me.page.evaluate("window.shown = true; document.dispatchEvent(new Event('visibilitychange'))")
    expect(me.page.locator("#seat-black .clock.running")).to_be_visible()
