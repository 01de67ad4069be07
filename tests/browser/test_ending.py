"""The end of a game, and what a phone keeps in sight until then."""

import re

import pytest
from playwright.sync_api import expect

from tests import positions
from tests.browser.pages import PHONE
from tests.browser.test_pages import assert_accessible
from tests.browser.test_text_fits import STRAYS
from tests.games.presenters.test_pictures import TWO_ROWS
from tests.harness.client import Person
from tests.harness.processes import Site
from tests.harness.waiting import wait_for

SHARE_SHEET = """
    navigator.canShare = () => true;
    navigator.share = async ({text, files}) => (window.shared = [text, files?.[0].type]);
"""


def overlap(one, other):
    one, other = one.bounding_box(), other.bounding_box()
    return all(
        one[start] < other[start] + other[size] and other[start] < one[start] + one[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def beat_the_novice(player):
    """By hints. A draw or a loss is tried again."""
    while True:
        game = player.new_game("novice")
        while not player.await_turn(game)["result"]:
            player.act(game, "hint")
            hint = wait_for(lambda: player.state(game)["hint"], "a hint")  # noqa: B023
            player.act(game, "move", move=hint)
        if (state := player.state(game))["result"] == state["you"]:
            return game


@pytest.fixture(scope="module")
def winner(tmp_path_factory):
    """On a site whose levels are locked."""
    with Site(tmp_path_factory.mktemp("ladder"), DARA_RATE_LIMITS="0") as site:
        player = Person(site)
        yield site, player, beat_the_novice(player)


@pytest.mark.parametrize(("language", "theme"), [("en", "light"), ("fr", "dark"), ("ha", "light")])
def test_a_win_shows_the_ladder_and_one_next_step_clear_of_the_board(
    visit, winner, language, theme
):
    site, player, game = winner
    small = {**PHONE, "viewport": {"width": 320, "height": 568}}
    me = visit(site, **small, locale=language, color_scheme=theme, reduced_motion="reduce")
    cookies = [{"name": n, "value": v, "url": me.url} for n, v in player.cookies.items()]
    me.context.add_cookies(cookies)
    me.page.goto(f"/g/{game}")
    step = me.page.locator(".lead .primary")
    expect(step).to_have_attribute("value", "apprentice")
    expect(me.page.locator(".climb .next .emblem")).to_have_class(re.compile("apprentice"))
    for part in (me.board, me.status, step):
        expect(part).to_be_in_viewport(ratio=1)
    toolbar = me.page.locator(".toolbar")
    assert not overlap(toolbar, me.board)
    assert not overlap(toolbar, me.status.locator("span"))
    assert me.page.evaluate(STRAYS, True) == []
    assert_accessible(me)


def test_a_result_is_shared_with_a_picture_of_the_last_board(visit):
    me = visit(**PHONE)
    me.context.add_init_script(SHARE_SHEET)
    me.new_game("novice", colour="black", position=positions.WIN_IN_ONE).play("c2-c1xa5")
    me.button("Share").press("Enter")
    expect(me.page.locator("dialog[open] img")).to_have_js_property("naturalWidth", 1200)
    assert_accessible(me)

    def shared():
        me.page.locator("#send-result").press("Enter")
        text, picture = me.page.evaluate("window.shared")
        return picture and [text, picture]

    sentence = f"I beat Novice (computer) at Dara! {me.page.url}"
    assert wait_for(shared, "the picture") == [sentence, "image/png"]


def test_the_browser_marks_a_move_as_the_server_does(visit):
    def marks():
        holes = me.page.locator("#board > *").evaluate_all("all => all.map(h => [...h.classList])")
        return [sorted(set(marks) - {"movable", "stuck"}) for marks in holes]

    me = visit().new_game("local", position=TWO_ROWS)
    me.play("d3-c3xa5")
    from_server = marks()
    me.play("f5-f4")
    me.button("Previous move").click()
    assert marks() == from_server
    expect(me.page.locator("#seat-white small")).to_have_text("3 left")
    me.button("Start of the game").click()
    expect(me.page.locator("#seat-white small")).to_have_text("4 left")


def test_on_a_phone_the_move_list_is_one_tap_away_and_the_tools_stay_put(visit):
    me = visit(**PHONE).new_game("local")
    me.play("c3")
    moves, more = me.page.locator("#moves button"), me.button("More")
    expect(moves).to_be_hidden()
    place = more.bounding_box()
    more.tap()
    expect(moves).to_be_in_viewport(ratio=1)
    expect(me.board).to_be_in_viewport(ratio=1)
    assert more.bounding_box() == pytest.approx(place, abs=1)
    me.button("Resign").tap()
    me.button("White resigns").press("Enter")
    expect(moves).to_be_hidden()
    assert me.page.evaluate(STRAYS, True) == []
    expect(me.board).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("size", [(320, 568), (640, 360), (1366, 768)])
def test_reconnecting_covers_nothing(visit, size):
    viewport = dict(zip(("width", "height"), size, strict=True))
    me = visit(viewport=viewport, expects_network_errors=True).with_no_stand_in()
    me.new_game("local", clock="5+3").context.set_offline(True)
    banner = me.page.locator("#connection")
    expect(banner).to_have_text("Reconnecting…")
    expect(banner).to_be_in_viewport(ratio=1)
    for part in (".masthead", ".play-area", "#status", "#controls .buttons"):
        assert not overlap(banner, me.page.locator(part)), part


def test_on_a_large_screen_the_board_fills_the_height_in_line_with_the_header(visit):
    me = visit(viewport={"width": 1920, "height": 1080}).new_game("local")
    frame, brand = (me.page.locator(part).bounding_box() for part in (".frame", ".brand"))
    assert frame["height"] > 850
    assert frame["x"] == pytest.approx(brand["x"], abs=1)
    assert me.page.evaluate("document.documentElement.scrollHeight") == 1080


def test_an_invited_newcomer_learns_and_comes_back_and_the_code_fills_the_screen(visit):
    host, guest = visit().new_game("friend"), visit(**PHONE)
    host.button("Enlarge the QR code").click()
    assert host.page.locator("#qr-dialog svg").bounding_box()["height"] > 700
    expect(host.page.locator("#qr-dialog p")).to_have_text(host.page.url)
    assert_accessible(host)
    guest.page.goto(host.path)
    guest.page.get_by_role("link", name="Learn it in five minutes").press("Enter")
    guest.page.get_by_role("link", name="Skip", exact=True).press("Enter")
    expect(guest.page.locator(".badge")).to_have_text("2 of 8")
    guest.page.get_by_role("link", name="Back to your game").press("Enter")
    guest.button("Join").press("Enter")
    expect(host.page.locator("#qr-dialog")).to_have_count(0)
    host.tap("c3")  # Nothing modal is left in its way.
