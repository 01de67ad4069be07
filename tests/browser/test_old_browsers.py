"""What older phones lack or do by themselves, put on in today's Chromium."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests import positions
from tests.browser.pages import PHONE

SIDES = ["black", "white"]


def test_polling_plays_the_game_where_opening_a_socket_throws(visit):
    me = visit()
    me.context.add_init_script(
        "WebSocket = function () { throw new DOMException('Insecure', 'SecurityError'); }"
    )
    me.new_game("novice").play("c3")
    expect(me.board).to_have_attribute("data-version", "2")
    expect(me.page.locator("#connection")).to_be_empty()
    me.expect_in_step()


def test_the_socket_opens_where_self_does_not_cover_it(visit):
    def without_self(route):
        response = route.fetch()
        policy = response.headers["content-security-policy"]
        sources = next(part for part in policy.split("; ") if part.startswith("connect-src"))
        narrowed = policy.replace(sources, sources.replace("'self'", ""))
        route.fulfill(response=response, headers={"content-security-policy": narrowed})

    me = visit(host="127.0.0.1").new_game("local")
    me.context.grant_permissions(["local-network-access"])  # A fulfilled page counts as public.
    me.page.route(me.page.url, without_self)
    me.page.reload()
    opens = """() => new Promise((resolve) => {
        const socket = new WebSocket(`ws://${location.host}/ws${location.pathname}`);
        socket.onopen = socket.onerror = (event) => resolve(event.type);
    })"""
    assert me.page.evaluate(opens) == "open"


@pytest.mark.parametrize(
    ("lack", "language", "words"),
    [
        ("delete window.HTMLDialogElement", "en", "This browser is too old"),
        ("CSS.supports = (name) => name !== 'inset'", "fr", "Ce navigateur est trop ancien"),
        ("delete window.CSS", "ha", "Wannan burauzar ta tsufa"),
    ],
)
def test_an_older_browser_is_told_so_in_its_language(visit, lack, language, words):
    me = visit(locale=language)
    me.page.goto("/rules")
    expect(me.page.locator("#old-browser")).to_be_hidden()
    me.context.add_init_script(lack)
    me.page.reload()
    expect(me.page.get_by_role("alert")).to_contain_text(words)


@pytest.mark.parametrize("colour", ["black", "white"])
def test_the_seat_under_the_board_is_that_of_the_side_at_the_bottom(visit, colour):
    def lower_seat():
        tops = {side: me.page.locator(f".seat.{side}").bounding_box()["y"] for side in SIDES}
        return max(tops, key=tops.get)

    me = visit().new_game("novice", colour=colour)
    assert lower_seat() == colour
    me.button("Flip").click()
    assert lower_seat() != colour


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_phone_that_forces_dark_pages_leaves_the_stones_their_colours(visit, theme):
    def lightness(hole):
        picture = Image.open(io.BytesIO(me.hole(hole).screenshot())).convert("L")
        return picture.getpixel((picture.width // 2, picture.height // 2))

    me = visit(**PHONE, color_scheme="dark")
    me.context.add_cookies([{"name": "theme", "value": theme, "url": me.url}])
    me.new_game("local", position=positions.SHUFFLE)
    session = me.context.new_cdp_session(me.page)
    session.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    me.page.reload()
    assert lightness("a5") > 200
    assert lightness("a1") < 100


def test_moving_the_focus_scrolls_nothing_where_prevent_scroll_is_ignored(visit):
    me = visit(**PHONE)
    me.context.add_init_script(
        """const { focus } = HTMLElement.prototype;
        HTMLElement.prototype.focus = function () { focus.call(this); };"""
    )
    me.page.goto("/analysis?moves=c3,d3,c2")
    me.page.locator("#moves button").last.focus()
    me.page.evaluate("scrollTo(0, 0); document.querySelector('[data-step=back]').click()")
    expect(me.page.locator(":has(> #moves)")).to_be_focused()
    expect(me.page.locator("#moves")).not_to_be_in_viewport()
    assert me.page.evaluate("scrollY") == 0
