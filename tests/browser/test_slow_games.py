"""A friend who is away: confirming, telling them, and a match."""

import re

import pytest
from playwright.sync_api import expect

from tests import positions
from tests.browser.pages import PHONE
from tests.browser.test_ending import SHARE_SHEET
from tests.browser.test_pages import assert_accessible
from tests.browser.test_study import pasted
from tests.games.services.test_slow_games import SPANS
from tests.harness.client import Person


def against_someone_away(me, site, **fields):
    game, friend = me.new_game("friend", colour="black", **fields).state()["id"], Person(site)
    friend.post(f"/g/{game}/join", nickname="Amina")
    expect(me.status).to_contain_text("Your turn")
    return game, friend


@pytest.mark.smoke
def test_a_slow_move_waits_for_confirm_and_can_be_changed_until_then(visit, site):
    me = visit(**PHONE)
    game, friend = against_someone_away(me, site, clock="3d")
    expect(me.page.get_by_role("timer")).to_have_text("3 days left")
    me.tap("c3")
    expect(me.button("Confirm")).to_be_in_viewport(ratio=1)
    assert_accessible(me)
    me.tap("e5")
    assert (me.marked("to"), me.state()["moves"]) == (["e5"], [])
    me.page.keyboard.press("Escape")
    expect(me.hole("e5")).to_be_focused()
    assert me.marked("to") == []
    me.hole("a1").press("Enter")
    me.page.keyboard.press("Enter")
    expect(me.page.locator("#last-move")).to_have_text("Last move: just now")
    assert me.expect_in_step()["moves"] == ["a1"]

    me.button("More").tap()
    me.page.get_by_role("switch", name="Confirm moves").press("Enter")
    friend.act(game, "move", move="d3")
    me.page.reload()
    me.play("b2")


def test_an_offer_that_arrives_while_confirm_shows_is_seen_and_is_not_declined(visit, site):
    me = visit(**PHONE)
    game, friend = against_someone_away(me, site, clock="3d")
    me.tap("c3")
    me.button("Confirm").tap()
    expect(me.board).to_have_attribute("data-version", "1")
    friend.act(game, "move", move="d3")
    me.await_turn()
    me.tap("a1")
    place = me.button("Confirm").bounding_box()
    friend.act(game, "draw")
    expect(me.button("Accept")).to_be_in_viewport(ratio=1)
    assert me.button("Confirm").bounding_box() == place
    # Accept then takes Confirm's place, where a slow second tap would land.
    me.page.evaluate(
        """() => ["#confirm-move", ".asks .primary"].forEach(
            (button) => document.querySelector(button).click())"""
    )
    expect(me.board).to_have_attribute("data-version", "3")
    me.page.reload()
    expect(me.button("Accept")).to_be_visible()
    assert friend.state(game)["offers"]["draw"] == "white"


def test_a_friend_who_has_just_joined_is_not_called_away_while_their_page_loads(visit, site):
    me = visit()
    me.page.clock.install()
    game = me.new_game("friend", colour="white").state()["id"]
    me.page.clock.pause_at(4e9)
    Person(site).post(f"/g/{game}/join")
    expect(me.status).to_contain_text("opponent’s turn")
    signs = [me.page.get_by_text("Your friend is away."), me.page.locator("#here-black")]
    assert not any(sign.is_visible() for sign in signs)
    me.page.clock.fast_forward(6000)
    for sign in signs:
        expect(sign).to_be_visible()


def test_a_join_whose_answer_comes_after_the_push_keeps_its_seat(visit, site):
    game, me, held = Person(site).new_game("friend", clock="3d"), visit(host="127.0.0.1"), []
    me.page.goto(f"/g/{game}")
    me.page.route("**/join", lambda route: held.append((route, route.fetch(max_redirects=0))))
    with me.page.expect_console_message(lambda message: message.text == "begun"):
        me.page.evaluate("""() => {
            const facts = document.getElementById("facts");
            const tell = () => "waiting" in facts.dataset || console.log("begun");
            facts.addEventListener("patched", tell);
            document.querySelector(".door button").click();
        }""")
    while not held:
        me.page.wait_for_timeout(10)
    route, answer = held[0]
    route.fulfill(response=answer)
    expect(me.page.get_by_text("Keep your seat")).to_be_visible()


def test_the_last_move_is_replayed_on_arrival_and_times_keep_up(visit, site):
    me = visit()
    game, friend = against_someone_away(me, site, clock="7d")
    me.tap("c3")
    me.button("Confirm").click()
    expect(me.board).to_have_attribute("data-version", "1")
    friend.act(game, "move", move="d3")
    me.page.add_init_script(
        "Element.prototype.animate = function () { window.replayed = this.dataset.hole }"
    )
    me.page.reload()
    assert me.page.evaluate("window.replayed") == "d3"
    say = """async (spans) => {
        const folder = document.querySelector("script[type=module]").src.replace(/dist.*/, "js");
        const { saySpan } = await import(`${folder}/table/spans.js`);
        return spans.map(([way, seconds]) => saySpan(way, seconds * 1000));
    }"""
    assert me.page.evaluate(say, [list(span) for span in SPANS]) == [words for *_, words in SPANS]


@pytest.mark.parametrize("has_share_sheet", [True, False])
def test_one_button_tells_a_friend_who_is_away(visit, site, has_share_sheet):
    me = visit()
    if has_share_sheet:
        me.context.add_init_script(SHARE_SHEET)
    game, friend = me.new_game("friend", colour="black").state()["id"], Person(site)
    friend.post(f"/g/{game}/join")
    me.play("c3")
    with friend.socket(game) as tab:
        expect(me.page.locator("#here-white")).to_have_class(re.compile("here"))
        expect(me.button("Tell them")).to_be_hidden()
        tab.connection.send('{"action": "ping", "hidden": 1}')
        expect(me.button("Tell them")).to_be_visible()
    me.button("Tell them").click()
    assert_accessible(me)
    expect(me.button("Notify me")).to_be_hidden()  # On plain HTTP.
    sentence = f"It is your turn in our game of Dara. {me.page.url}?v=2"
    assert (me.page.evaluate("window.shared[0]") if has_share_sheet else pasted(me)) == sentence


@pytest.mark.smoke
def test_a_matchs_next_game_is_one_tap_and_its_link_follows_it_to_the_end(visit):
    me, friend = visit(**PHONE), visit()
    me.new_game("friend", colour="black", match="3", position=positions.WIN_IN_ONE)
    friend.page.goto(first := me.path)
    friend.button("Join").click()
    me.play("c2-c1xa5")
    me.button("Next game").tap()
    expect(me.page.locator("#seat-white .points")).to_contain_text("2/3")
    onward = friend.page.get_by_role("link", name="Next game")
    expect(onward).to_be_visible()
    assert friend.path == first
    expect(friend.status).to_contain_text("The next game has begun.")
    for leave in (onward.click, friend.page.go_forward):
        leave()
        expect(friend.page).to_have_url(me.path)
        friend.page.go_back()
        expect(friend.page).to_have_url(f"{first}?only")
    me.page.go_back()
    expect(me.page).to_have_url(f"{first}?only")
    onward.click()
    friend.play("c2-c1xa5")

    friend.page.goto("/games")
    expect(friend.page.get_by_role("heading", level=2)).to_have_text(["Your turn"])
    expect(friend.page.locator(".remove")).to_have_count(0)
    friend.page.get_by_text("The match goes on").click()
    friend.button("Resign the match").click()
    assert_accessible(friend)
    friend.button("Resign").press("Enter")
    expect(friend.status).to_contain_text("You lost the match")
    me.page.goto(first)
    expect(me.status).to_contain_text("You won the match!")
    me.button("Another match").press("Enter")
    expect(friend.page.get_by_text("Your opponent offers another match.").last).to_be_visible()
    last = me.path
    friend.page.get_by_role("link", name="1", exact=True).click()
    expect(friend.page).to_have_url(f"{first}?only")

    with me.page.expect_websocket() as opening:
        me.page.reload()
    opening.value.wait_for_event("framereceived")
    friend.page.goto(last)
    friend.button("Accept").click()
    expect(me.page.locator("#facts")).not_to_have_attribute("data-over", "")
