"""No text is cut, overlapped or left hanging: every page, language and size, and larger fonts."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests import positions
from tests.browser.test_pages import PAGES
from tests.games.study.samples import RACE_RECORD

# Width, height and default font in pixels. The last two are the roomiest and the tightest of 150%
# and 200% on a phone.
SCREENS = [
    *((320, 568, 16), (360, 640, 16), (768, 1024, 16), (1366, 768, 16), (1920, 1080, 16)),
    *((360, 640, 24), (320, 640, 32)),
]
LEARNING = ["/learn", "/learn/block", "/puzzles", "/puzzles/capture", "/puzzles/c215e9c7"]
STRAYS = Path(__file__).with_name("strays.js").read_text()


def strays_on(me):
    session = me.context.new_cdp_session(me.page)
    found = []
    for width, height, font in SCREENS:
        me.page.set_viewport_size({"width": width, "height": height})
        session.send("Page.setFontSizes", {"fontSizes": {"standard": font}})
        me.page.wait_for_function(
            "px => matchMedia(`(width: ${innerWidth / px}em)`).matches || px > 16 && "
            "getComputedStyle(document.documentElement).fontSize === px + 'px'",
            arg=font,
        )
        found += [(me.path, width, font, stray) for stray in me.page.evaluate(STRAYS, font == 16)]
    session.detach()
    return found


@pytest.fixture
def assert_fits():
    """Gathers, so that one run names every fault."""
    found = []
    yield lambda me: found.extend(strays_on(me))
    assert not found, "\n".join(map(str, found))


@pytest.fixture(params=["en", "fr", "ha"])
def phone(request, visit):
    options = {"locale": request.param, "viewport": {"width": 320, "height": 640}}
    return lambda: visit(**options, reduced_motion="reduce", expects_network_errors=True)


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("width: 4em; overflow: hidden; white-space: nowrap; text-overflow: ellipsis", "leaves"),
        ("position: relative; top: 1.1em", "overlaps"),
        ("text-wrap: wrap; font-family: monospace; width: 33ch", "hangs"),
    ],
)
def test_the_check_finds_each_kind_of_fault(visit, style, fault):
    me = visit()
    me.page.set_content(
        f'<div style="{style}">One two three four five six seven a</div><div>Below it</div>'
    )
    assert [stray for stray in me.page.evaluate(STRAYS, True) if fault in stray]


def test_games_and_lists_fit(phone, assert_fits):
    me, guest = phone(), phone()
    me.page.goto("/")
    assert_fits(me)
    me.new_game("novice", position=positions.WIN_IN_ONE, colour="black").play("c2-c1xa5")
    assert_fits(me)
    me.page.goto(f"/games/{me.state()['id']}/remove")
    assert_fits(me)
    me.new_game("novice", position=positions.CAPTURE, colour="black").tap("c2", "c3")
    assert_fits(me)
    me.new_game("friend", colour="black", clock="30+5", nickname="W" * 30)
    assert_fits(me)
    guest.page.goto(me.path)
    assert_fits(guest)
    guest.page.locator('[name="nickname"]').fill("Amina Abdullahi Garba")
    guest.page.locator('form[action$="/join"] .primary').click()
    me.play("c3")
    guest.play("d3")
    me.page.locator('#controls [data-action*="draw"]').click()
    guest.page.wait_for_selector(".asks")
    assert_fits(guest)
    guest.page.locator(".asks .primary").press("Enter")
    me.page.locator('[data-action="rematch"]').press("Enter")
    guest.page.wait_for_selector('.asks [data-offer="rematch"]')
    assert_fits(me)
    assert_fits(guest)
    for path in PAGES:
        me.page.goto(path)
        assert_fits(me)


def test_slow_games_and_matches_fit(phone, assert_fits):
    me, guest = phone(), phone()
    me.new_game("friend", colour="white", clock="7d", match="10", nickname="Hadiza")
    guest.page.goto(me.path)
    guest.page.locator('form[action$="/join"] .primary').click()
    guest.page.wait_for_selector("#keep-seat")
    assert_fits(guest)
    guest.page.locator("#not-now").press("Enter")
    me.page.goto("/games")
    assert_fits(me)
    guest.tap("c3")
    assert_fits(guest)
    guest.page.locator("#confirm-move").press("Enter")
    guest.page.wait_for_selector("#tell-them")
    assert_fits(guest)
    me.new_game("local", match="2", position=positions.WIN_IN_ONE, clock="5+3").play("c2-c1xa5")
    assert_fits(me)


def test_lessons_puzzles_and_study_fit(phone, assert_fits):
    me = phone()
    me.page.goto("/learn/last-drops")
    me.play("f5")
    me.page.wait_for_selector("#board .threatened")
    assert_fits(me)
    for path in [*LEARNING, "/analysis/setup", "/import"]:
        me.page.goto(path)
        assert_fits(me)
    me.page.locator("#record").fill(f'[Black "Novice"][White "Champion"]{RACE_RECORD}')
    me.page.locator("main .primary").click()
    me.page.wait_for_selector("#turning-point")
    assert_fits(me)
    me.page.locator("#next-mistake").press("Enter")
    me.page.wait_for_selector("#show-me")
    assert_fits(me)
    me.page.locator("#try-again").click()
    me.page.wait_for_selector("#retry-next")
    assert_fits(me)
    me.page.goto("/analysis?moves=c3,d3,c2")
    me.page.wait_for_selector("#best-lines button")
    assert_fits(me)


def test_a_clock_keeps_clear_of_the_board_and_the_underline_keeps_to_the_name(visit):
    me = visit(viewport={"width": 360, "height": 640}).new_game("local", clock="5+3")
    me.context.new_cdp_session(me.page).send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    expect(me.page.locator("html")).to_have_css("font-size", "24px")
    parts = (".frame", "#seat-black .clock", ".to-move bdi")
    frame, clock, name = (me.page.locator(part).bounding_box() for part in parts)
    assert clock["y"] - (frame["y"] + frame["height"]) >= 6
    assert clock["x"] - (name["x"] + name["width"]) > name["width"]
