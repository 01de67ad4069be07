"""A tap does what the player meant, once."""

import pytest
from playwright.sync_api import expect

from tests import positions
from tests.browser.pages import PHONE
from tests.browser.test_friends import seated
from tests.browser.test_learn import PATH, PUZZLE
from tests.browser.test_study import paste_record
from tests.games.learn.learners import wrong_move
from tests.games.study.samples import RACE_RECORD


def double_tap(me, control, between):
    """The page's clock stands still, so that a busy machine cannot stretch it into two taps."""
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    centre = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    tap = me.page.touchscreen.tap if me.touch else me.page.mouse.click
    stop_clock = "Date.now = () => 1"
    me.page.add_init_script(stop_clock)
    me.page.evaluate(stop_clock)
    tap(*centre)
    between()
    me.page.evaluate("window.presses = 0; addEventListener('click', () => window.presses++)")
    tap(*centre)
    assert me.page.evaluate("window.presses") == 0


@pytest.mark.parametrize(
    ("taps", "reason"),
    [
        (["d2", "d3", "d3"], "That would make four in a row"),
        (["d2", "d2", "d3"], "That would make four in a row"),
        (["c2", "b2"], "That is not your piece"),
    ],
)
def test_a_refused_piece_never_lets_another_move_in_its_place(visit, taps, reason):
    me = visit().new_game("local", position="w....w/...w../bbb.w./..wbw./w..w.. b 0 0 0")
    me.tap(*taps)
    expect(me.status).to_contain_text(reason)
    expect(me.hole(taps[-1])).not_to_have_attribute("data-piece", "b")
    me.play("a3-a4")
    assert me.state()["moves"] == ["a3-a4"]


def test_undo_takes_back_only_the_step_that_awaits_its_victim_then_one_turn_a_double_tap(visit):
    me = visit().new_game("local", position=positions.CAPTURE)
    for move in ("d5-e5", "a5-b5"):
        me.play(move)
    me.tap("c2", "c3")
    me.button("Undo").press("Enter")
    expect(me.hole("c2")).to_have_attribute("data-piece", "b")
    moves = me.page.locator("#moves button")
    double_tap(me, me.button("Undo"), lambda: expect(moves).to_have_count(1))
    assert me.expect_in_step()["version"] == 3


def test_a_double_tap_on_try_again_or_next_presses_nothing_else(visit):
    me = visit()
    me.page.goto(PATH)
    me.play(wrong_move(PUZZLE))
    double_tap(me, me.button("Try again"), lambda: expect(me.button("Hint")).to_be_visible())
    paste_record(me, RACE_RECORD)
    me.page.wait_for_selector("#turning-point")
    me.button("Try again").press("Enter")
    expect(me.status).to_contain_text("Find a better move")
    me.tap("c2", "c1", "b5")
    double_tap(me, me.button("Next"), lambda: expect(me.status).to_contain_text("the last one"))


def test_a_double_tap_does_not_reach_the_next_page(visit):
    me = visit(**PHONE)
    me.page.goto("/")

    def arrive():
        me.page.wait_for_url("**/g/*")

    double_tap(me, me.button("Play now"), arrive)


def test_both_may_press_rematch(visit):
    black, white = seated(visit, position=positions.WIN_IN_ONE)
    black.play("c2-c1xa5")
    finished = black.page.url
    black.button("Rematch").click()
    expect(white.button("Accept")).to_be_visible()
    white.button("Rematch").tap()
    expect(black.page).not_to_have_url(finished)


def test_on_one_device_resign_asks_who(visit):
    me = visit(**PHONE).new_game("local")
    me.button("More").tap()
    me.button("Resign").tap()
    me.button("White resigns").press("Enter")
    expect(me.status).to_have_text("Black wins White resigned.")


def test_a_double_tap_keeps_a_refutation_on_show_and_places_one_piece_in_the_editor(visit):
    me = visit(**PHONE)
    me.page.goto(PATH)
    origin, target = wrong_move(PUZZLE).split("-")
    me.tap(origin)
    double_tap(me, me.hole(target), lambda: expect(me.button("Try again")).to_be_visible())
    expect(me.board).to_have_attribute("data-idle", "refuted")
    me.page.goto("/analysis/setup")
    double_tap(me, me.hole("f5"), lambda: None)
    expect(me.hole("f5")).to_have_attribute("data-piece", "b")
