from playwright.sync_api import expect

from tests.browser.test_devices import be_forgotten


def with_games(visit, count):
    me = visit(viewport={"width": 360, "height": 640})
    me.page.goto("/")
    me.page.evaluate(
        """async (count) => {
            const body = new FormData(document.querySelector('form[action="/new"]'));
            body.set("opponent", "local");
            for (let game = 0; game < count; game++) await fetch("/new", {method: "POST", body});
        }""",
        count,
    )
    me.page.goto("/games")
    return me


def test_games_are_paged_in_place_and_back_returns(visit):
    me = with_games(visit, 13)
    cards = me.page.locator(".game-card")
    expect(cards).to_have_count(12)
    me.page.evaluate("window.isTheSamePage = true")
    onward = me.page.get_by_role("link", name="Next")
    with me.context.expect_page():
        onward.click(modifiers=["ControlOrMeta"])
    left_at = me.page.evaluate("scrollY")
    onward.press("Enter")
    expect(cards).to_have_count(1)
    expect(me.page).to_have_url("/games?page=2")
    expect(me.page.locator(".game-groups")).to_be_focused()
    assert me.page.evaluate("window.isTheSamePage")
    me.page.go_back()
    expect(cards).to_have_count(12)
    assert left_at > 0
    me.page.wait_for_function("y => scrollY === y", arg=left_at)


def test_each_page_is_found_where_it_was_left_by_forward_and_after_leaving(visit):
    def expect_place(number, y):
        expect(me.page.locator(".pager")).to_contain_text(f"Page {number} of 2")
        me.page.wait_for_function("y => scrollY === y", arg=y)

    me = with_games(visit, 20)
    me.page.evaluate("scrollTo(0, 300); document.querySelector('[rel=next]').click()")
    expect(me.page.locator(".game-groups")).to_be_focused()
    me.page.evaluate("scrollTo(0, 150)")
    me.page.go_back()
    expect_place(1, 300)
    me.page.go_forward()
    expect_place(2, 150)
    me.page.evaluate("scrollTo(0, 100)")
    me.page.goto("/rules")
    me.page.go_back()
    expect_place(2, 100)


def test_back_after_being_forgotten_shows_one_page_with_no_games(visit):
    me = with_games(visit, 13)
    me.page.get_by_role("link", name="Next").click()
    expect(me.page).to_have_url("/games?page=2")
    listing, me.page = me.page, me.context.new_page()
    me.page.goto("/devices")
    be_forgotten(me)
    listing.go_back()
    expect(listing.get_by_text("No games yet.")).to_be_visible()
    expect(listing.locator("h1")).to_have_count(1)
