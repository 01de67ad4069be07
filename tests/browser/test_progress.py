"""From a lost game to its review, the charts, and the mistake put right."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from engine.puzzles import shipped_puzzles
from tests.browser.test_pages import assert_accessible
from tests.browser.test_text_fits import EVERY_SCREEN, strays_on
from tests.games.learn.learners import solution
from tests.games.study.samples import RACE, THROWN_AWAY


def review_a_loss(me):
    me.new_game("local", position=RACE)
    for move in THROWN_AWAY:
        me.play(move)
    me.page.goto(f"{me.path}/review")
    me.page.wait_for_selector("#turning-point")


def solve_the_daily_puzzle(me):
    """Once a page has told the server the time zone."""
    me.page.goto("/puzzles/daily")
    for move in solution(shipped_puzzles()[me.path.rpartition("/")[2]]):
        me.play(move)


@pytest.mark.smoke
def test_a_mistake_is_missed_and_comes_back_and_another_is_put_right_by_keyboard(visit):
    me = visit(color_scheme="dark", reduced_motion="reduce")
    review_a_loss(me)
    review_a_loss(me)
    me.page.goto("/")
    me.page.get_by_role("link", name="2 mistakes to try again").click()
    assert_accessible(me)
    me.page.get_by_role("link", name="Try 2 mistakes again").click()
    me.play("b1-b2")
    expect(me.status).to_contain_text("There is better than b1-b2")
    me.button("Try again").click()
    expect(me.board).to_have_attribute("data-position", RACE)
    me.button("Hint").press("Enter")
    expect(me.status).to_contain_text("move the piece on c2")
    me.page.reload()
    me.play("c2-c1xa5")
    expect(me.status).to_contain_text("It comes back on")
    assert_accessible(me)
    me.page.get_by_role("link", name="Next mistake").press("Enter")
    expect(me.status).to_contain_text("Find a better move")
    me.page.wait_for_load_state()
    for hole in ("c2", "c1", "b5"):
        me.hole(hole).press("Enter")
    expect(me.status).to_contain_text("You have put it right.")
    me.page.locator("#controls .primary").press("Enter")
    expect(me.page.locator(".deck")).to_contain_text("Put right: 1 of 2")
    assert_accessible(me)


def test_the_pages_fit_and_the_streak_is_kept_in_the_players_own_day(visit):
    # At any hour, one of these has another date than the server.
    zone = "Pacific/Kiritimati" if datetime.now(UTC).hour > 10 else "Etc/GMT+12"
    me = visit(locale="ha", timezone_id=zone, reduced_motion="reduce")
    review_a_loss(me)
    me.new_game("novice", colour="black").play("c3")
    me.page.evaluate(
        """() => fetch(location.pathname + '/act', {
            method: 'POST',
            headers: JSON.parse(document.body.getAttribute('hx-headers')),
            body: new URLSearchParams({action: 'resign', version: 0}),
        })"""
    )
    solve_the_daily_puzzle(me)
    me.page.locator('#aside [href$="#streak"]').click()
    today = str(me.page.evaluate("new Date().getDate()"))
    expect(me.page.locator("[aria-current=date] .solved")).to_have_text(today)
    expect(me.page.locator("#results .bar .lost")).to_be_visible()
    assert_accessible(me)
    for path in ("/progress", "/mistakes", "/mistakes/next"):
        me.page.goto(path)
        assert strays_on(me, EVERY_SCREEN) == []


def test_after_a_flight_west_the_daily_puzzle_is_that_of_the_new_time_zone(visit):
    me = visit(timezone_id="Pacific/Pago_Pago")

    def dealt(path, offset):
        me.page.wait_for_load_state()  # Else the last page's script could read the new cookie.
        me.context.add_cookies([{"name": "utc-offset", "value": offset, "url": me.url}])
        me.page.goto(path, wait_until="commit")

    dealt("/puzzles/daily", "-660")
    today = me.path
    dealt("/", "840")  # 25 hours ahead, so always another day.
    expect(me.page.locator("a.daily")).to_have_attribute("href", today)
    dealt("/puzzles/daily", "840")
    expect(me.page).to_have_url(me.url + today)
