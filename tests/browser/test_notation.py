from playwright.sync_api import expect

from tests import positions

# At this width every place where a line may break becomes a break.
BROKEN = """(element) => {
    element.style.cssText = "display: block; width: 2ch; overflow-wrap: normal";
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const found = [];
    while (texts.nextNode()) {
        for (const {0: move, index} of texts.currentNode.data.matchAll(/[a-f]\\d-[\\w-]+/g)) {
            const range = new Range();
            range.setStart(texts.currentNode, index);
            range.setEnd(texts.currentNode, index + move.length);
            found.push([range.toString(), range.getClientRects().length]);
        }
    }
    return found;
}"""


def test_a_move_in_a_sentence_or_a_list_stays_on_one_line_and_is_still_notation(visit):
    me = visit(expects_network_errors=True).new_game("local", position=positions.WIN_IN_ONE)
    me.play("c2-c1xa5")
    game = me.path
    assert me.page.locator("#moves button").evaluate(BROKEN) == [["c2-c1xa5", 1]]
    me.page.goto(f"{game}/analysis")
    me.page.keyboard.press("End")
    expect(me.page.locator("#moves")).to_contain_text("c2-c1xa5")
    assert me.page.locator("#moves button").evaluate(BROKEN) == [["c2-c1xa5", 1]]
    me.page.evaluate("""async () => {
        const folder = document.querySelector("script[type=module]").src.replace(/dist.*/, "js");
        const { Status } = await import(`${folder}/ui/status.js`);
        new Status().prompt({ title: "c3-c4xe2 is a blunder", detail: "Better was a1-a2." });
    }""")
    assert me.status.evaluate(BROKEN) == [["c3-c4xe2", 1], ["a1-a2", 1]]
    me.page.goto("/analysis?moves=c3-c4")
    assert me.page.get_by_role("alert").evaluate(BROKEN) == [["c3-c4", 1]]
