from playwright.sync_api import expect


def test_games_are_paged_in_place_and_back_returns(visit):
    me = visit(viewport={"width": 360, "height": 640})
    me.page.goto("/")
    me.page.evaluate(
        """async () => {
            const body = new FormData(document.querySelector('form[action="/new"]'));
            body.set("opponent", "local");
            for (let game = 0; game < 13; game++) await fetch("/new", {method: "POST", body});
        }"""
    )
    me.page.goto("/games")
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
    expect(me.page.locator(".game-list")).to_be_focused()
    assert me.page.evaluate("window.isTheSamePage")
    me.page.go_back()
    expect(cards).to_have_count(12)
    assert left_at > 0
    me.page.wait_for_function("y => scrollY === y", arg=left_at)
