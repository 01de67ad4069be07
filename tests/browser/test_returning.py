"""Back, reload and a change of language neither show what was nor lose what is."""

import re

from playwright.sync_api import expect

from tests.browser.test_learn import PATH, PUZZLE
from tests.browser.test_study import expect_moves, paste_record
from tests.games.learn.learners import solution
from tests.games.study.samples import RACE_RECORD


def switch_language(me, name):
    me.page.locator(".menu summary").press("Enter")
    with me.page.expect_navigation():
        me.button(name).press("Enter")


def test_back_shows_the_game_just_left_and_the_puzzle_just_solved(visit):
    me = visit()
    me.page.goto("/")
    me.button("Play now").click()
    me.page.wait_for_url("**/g/*")
    me.page.go_back()
    expect(me.page.get_by_text("Continue your game")).to_be_visible()
    me.page.goto("/puzzles/capture")
    me.page.goto(PATH)
    for move in solution(PUZZLE):
        me.play(move)
    me.page.go_back()
    expect(me.page.locator(f'a[href^="{PATH}"]')).to_have_class("token flawless")


def test_a_page_that_comes_back_from_memory_is_loaded_afresh(visit):
    me = visit()
    me.page.goto("/games")
    with me.page.expect_navigation():
        me.page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")


def test_the_editor_keeps_its_position_and_rules_through_back(visit):
    me = visit()
    me.page.goto("/analysis/setup")
    me.tap("a1", "c3")
    me.page.get_by_label("Open rules").check()
    me.button("Analyse").click()
    me.page.wait_for_selector("#study")
    me.page.go_back()
    expect(me.page.locator("#board [data-piece]")).to_have_count(2)
    expect(me.page.get_by_label("Open rules")).to_be_checked()


def test_back_finds_the_branches_of_an_analysis_and_the_moves_of_a_lesson(visit):
    me = visit()
    me.page.goto("/analysis?moves=c3,d3&ply=1")
    me.play("a1")
    expect(me.page).to_have_url("/analysis?moves=c3,a1")
    me.page.goto("/learn/drop")
    me.play("c3")
    me.page.goto("/rules")
    me.page.go_back()
    expect(me.hole("c3")).to_have_attribute("data-piece", "b")
    me.page.go_back()
    expect(me.page.locator("#branches button")).to_have_text(["a1", "d3"])


def test_a_flipped_board_stays_flipped_in_that_game_only(visit):
    me = visit().new_game("local")
    me.button("Flip").click()
    me.page.reload()
    expect(me.page.locator(".frame.flipped")).to_have_count(1)
    expect(me.new_game("local").page.locator(".frame.flipped")).to_have_count(0)


def test_a_change_of_language_keeps_moves_text_and_place(visit):
    me = visit(expects_network_errors=True)
    me.page.goto("/analysis")
    for move in ("c3", "d3"):
        me.play(move)
    switch_language(me, "Français")
    expect_moves(me, ["c3", "d3"])

    me.page.goto("/learn/drop")
    me.play("c3")
    position = me.board.get_attribute("data-position")
    switch_language(me, "English")
    expect(me.board).to_have_attribute("data-position", position)

    paste_record(me, "c3 c3")
    expect(me.page.get_by_role("alert")).to_be_visible()
    switch_language(me, "Hausa")
    expect(me.page.locator("#record")).to_have_value("c3 c3")
    switch_language(me, "English")

    paste_record(me, RACE_RECORD)
    me.page.wait_for_selector("#turning-point")
    me.button("Last move").click()
    switch_language(me, "Français")
    expect(me.page).to_have_url(re.compile("/review#2$"))
    expect(me.page.get_by_role("slider")).to_have_attribute("aria-valuenow", "2")


def test_the_browser_tells_the_server_its_time_of_day(visit):
    me = visit(timezone_id="Africa/Lagos")
    me.page.goto("/")
    assert {each["name"]: each["value"] for each in me.context.cookies()}["utc-offset"] == "60"
