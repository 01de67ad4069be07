"""Every page on a phone whose browser has a larger default font."""

import pytest
from playwright.sync_api import expect

from tests import positions
from tests.browser.test_pages import PAGES
from tests.games.study.samples import RACE_RECORD

# Width and default font in pixels: the roomiest and the tightest of 150% and 200% on a phone.
SCREENS = [(360, 24), (320, 32)]
LEARNING = ["/learn", "/learn/block", "/puzzles", "/puzzles/capture", "/puzzles/daily"]

# Names each text and control that is off the screen, cut off, squeezed, or out of its box.
STRAYS = """() => {
    const strays = new Set();
    const shortWords = /(?<!\\S)[\\p{L}\\d+.%]{2,9}(?!\\S)/gu;
    const width = document.documentElement.clientWidth;
    if (document.documentElement.scrollWidth > width) strays.add("the page scrolls sideways");
    function check(box, holder, name) {
        if (!box.width) return;
        let { left, right } = box;
        // A line of text is taller than its letters.
        let [top, bottom] = [box.top + box.height / 4, box.bottom - box.height / 4];
        for (let outer = holder; outer !== document.body; outer = outer.parentElement) {
            const style = getComputedStyle(outer);
            if (["inline", "contents"].includes(style.display)) continue;
            const room = outer.getBoundingClientRect();
            if (style.textOverflow === "ellipsis") ({ left, right } = room);
            if (style.overflowY === "auto") ({ top, bottom } = room);
            const sideways = Math.max(room.left - left, right - room.right);
            if (Math.max(sideways, room.top - top, bottom - room.bottom) > 1) {
                strays.add(`${name} leaves ${outer.id || outer.className}`);
            }
            if (["absolute", "fixed"].includes(style.position)) break;
        }
        if (left < -1 || right > width + 1) strays.add(`${name} leaves the screen`);
    }
    for (const element of document.body.querySelectorAll("*")) {
        if (!element.checkVisibility() || element.closest(".unseen, .skip, .frame, svg")) continue;
        for (const text of element.childNodes) {
            if (text.nodeType !== Node.TEXT_NODE || !text.data.trim()) continue;
            const range = new Range();
            range.selectNode(text);
            check(range.getBoundingClientRect(), element, text.data.trim().slice(0, 30));
            for (const { 0: word, index } of text.data.matchAll(shortWords)) {
                range.setStart(text, index);
                range.setEnd(text, index + word.length);
                const lines = new Set([...range.getClientRects()].map(({ top }) => top));
                if (lines.size > 1) strays.add(`${word} is broken in two`);
            }
        }
        if (element.matches(".icon") && element.offsetWidth < element.offsetHeight - 1) {
            strays.add(`${element.className} is squeezed`);
        }
        if (element.matches("a, button, input, select, textarea, summary")) {
            check(element.getBoundingClientRect(), element, element.outerHTML.slice(0, 50));
        }
    }
    return [...strays];
}"""

# The same with everything unfolded, and then with each dialog open.
ALL_STRAYS = f"""() => {{
    const strays = {STRAYS};
    const folded = [...document.querySelectorAll("details:not([open])")];
    for (const details of folded) details.open = true;
    const found = strays();
    for (const details of folded) details.open = false;
    for (const dialog of document.querySelectorAll("dialog")) {{
        dialog.showModal();
        found.push(...strays());
        dialog.close();
    }}
    return [...new Set(found)];
}}"""


def assert_fits(me):
    session = me.context.new_cdp_session(me.page)
    for width, font in SCREENS:
        me.page.set_viewport_size({"width": width, "height": 640})
        session.send("Page.setFontSizes", {"fontSizes": {"standard": font}})
        expect(me.page.locator("html")).to_have_css("font-size", f"{font}px")
        assert me.page.evaluate(ALL_STRAYS) == [], (me.path, width, font)
    session.detach()


@pytest.fixture(params=["en", "fr", "ha"])
def phone(request, visit):
    options = {"locale": request.param, "viewport": {"width": 320, "height": 640}}
    return lambda: visit(**options, reduced_motion="reduce", expects_network_errors=True)


def test_games_and_lists_fit(phone):
    me, guest = phone(), phone()
    me.new_game("novice", position=positions.CAPTURE).tap("c2", "c3")
    assert_fits(me)
    me.new_game("friend", colour="black", clock="30+5", nickname="W" * 30)
    assert_fits(me)
    guest.page.goto(me.path)
    assert_fits(guest)
    guest.page.locator('form[action$="/join"] button').click()
    me.play("c3")
    guest.play("d3")
    me.page.locator('#controls [data-action*="draw"]').click()
    guest.page.wait_for_selector(".asks")
    assert_fits(guest)
    for path in PAGES:
        me.page.goto(path)
        assert_fits(me)


def test_lessons_puzzles_and_study_fit(phone):
    me = phone()
    for path in [*LEARNING, "/analysis/setup", "/import"]:
        me.page.goto(path)
        assert_fits(me)
    me.page.locator("#record").fill(RACE_RECORD)
    me.page.locator("main .primary").click()
    me.page.wait_for_selector("#turning-point")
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
