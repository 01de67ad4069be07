"""A device loses nothing, and keeps nothing that it should not."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from engine.rules import Game
from tests.browser.offline import (
    ON_DEVICE,
    SECURE,
    games_of,
    get_ready,
    moves_on,
    ready,
    storage_of,
    write_storage,
)
from tests.harness.processes import Site, run_dara
from tests.harness.waiting import wait_for
from tests.random_games import won_by_black

SIX_MOVES = ["c3", "d3", "a1", "a2", "f5", "f4"]


def await_stored(me, *lines):
    """Until the device holds exactly these games, and the site has them all."""

    def is_so():
        games = storage_of(me)["games"]
        return sorted((game["isSent"] and game["moves"]) or [] for game in games) == sorted(lines)

    wait_for(is_so, f"the device to hold {lines}")


def same_player(visit, me, *server):
    return visit(*server, storage_state={"cookies": me.context.cookies(), "origins": []}, **SECURE)


def remove(me, path):
    me.page.goto(f"/games/{path.removeprefix('/g/')}/remove")
    with me.page.expect_navigation():
        me.page.locator("main form button").click()


def test_what_a_restore_has_lost_goes_back_to_the_site(visit, tmp_path):
    with Site(tmp_path) as site:
        me = ready(visit(site, **SECURE), "local")
        removed = me.path
        me.play("b2")
        ready(me, "local")
        longer = me.path
        for move in SIX_MOVES[:2]:
            me.play(move)
        # The device will hear of this removal only from the restored site.
        remove(same_player(visit, me, site), removed)
        me.context.route("**/offline/games*", lambda route: route.abort())
        assert run_dara(tmp_path, "backup", tmp_path / "site.dara").returncode == 0
        for move in SIX_MOVES[2:]:
            me.play(move)
        ready(me, "local").play("e5")
        later = me.path
        await_stored(me, ["b2"], SIX_MOVES, ["e5"])
        me.page.goto("about:blank")
        site.stop()
        shutil.rmtree(tmp_path / "data")
        assert run_dara(tmp_path, "restore", tmp_path / "site.dara").returncode == 0
        site.start()

        me.page.goto(longer)
        me.page.wait_for_selector("#game[data-plays-offline]")
        assert moves_on(me) == SIX_MOVES[:2]
        me.context.unroute_all()
        me.page.goto(later)
        expect(me.page.locator("#moves button")).to_have_text(["e5"])
        assert games_of(me) == [SIX_MOVES, ["e5"]]
        await_stored(me, SIX_MOVES, ["e5"])


def test_a_games_own_page_catches_up_with_the_moves_that_the_site_lost(visit):
    me = ready(visit(**SECURE), "local")
    game = me.path
    get_ready(me)
    storage = storage_of(me)
    storage["games"][0] |= {"moves": SIX_MOVES, "version": 6, "revision": 6}
    write_storage(me, storage)
    me.page.goto(game)
    expect(me.page.locator("#moves button")).to_have_text(SIX_MOVES)
    await_stored(me, SIX_MOVES)
    assert me.state()["moves"] == SIX_MOVES


def test_a_device_whose_link_a_restore_has_lost_keeps_only_the_games_in_which_it_is_ahead(visit):
    me = ready(visit(**SECURE), "local")
    me.play("b2")
    ready(me, "local")
    await_stored(me, ["b2"], [])
    storage = storage_of(get_ready(me))
    longer = next(game for game in storage["games"] if not game["moves"])
    longer |= {"moves": SIX_MOVES, "version": 6, "revision": 6}
    write_storage(me, storage)
    me.context.clear_cookies()
    me.page.reload()
    expect(me.page.locator(".refusal p")).to_contain_text("not a game of yours")
    assert [game["moves"] for game in storage_of(me)["games"]] == [SIX_MOVES]


def test_an_undo_or_a_removal_elsewhere_is_followed(visit):
    me = ready(visit(**SECURE), "local")
    game = me.path
    for move in SIX_MOVES[:2]:
        me.play(move)
    await_stored(me, SIX_MOVES[:2])
    me.page.goto("about:blank")
    elsewhere = same_player(visit, me)
    elsewhere.page.goto(game)
    elsewhere.button("Undo").click()
    expect(elsewhere.page.locator("#moves button")).to_have_count(1)
    me.page.goto("/rules")
    await_stored(me, ["c3"])
    remove(elsewhere, game)
    me.page.reload()
    await_stored(me)
    assert games_of(me) == []


def test_a_win_in_a_game_that_was_removed_elsewhere_is_kept_with_the_next_game(visit):
    me = ready(visit(**SECURE), "novice", colour="black")
    game, moves = me.path, won_by_black()
    get_ready(me).context.set_offline(True)
    remove(same_player(visit, me), game)
    # All but the winning move, as if they had been played here.
    storage, position = storage_of(me), str(Game.from_text(moves=moves[:-1]).position)
    storage["games"][0] |= {"moves": moves[:-1], "position": position, "isSent": False}
    write_storage(me, storage)
    me.page.goto(game)
    me.play(moves[-1])
    me.button("Play Apprentice").press("Enter")
    expect(me.status).to_contain_text("Your turn: drop")
    me.context.set_offline(False)
    me.page.wait_for_selector("#own-game", state="attached")
    assert me.state()["opponent"] == "apprentice"
    assert games_of(me) == [[], moves]
    assert "two ways" not in me.page.content()


def test_a_forgotten_device_empties_itself_in_every_tab(visit):
    first = visit(**SECURE).new_game("local")
    first.page.goto("/devices")
    first.button("Make a private link").click()
    me = visit(**SECURE)
    me.page.goto(first.page.locator("#share-url").input_value())
    with me.page.expect_navigation():
        me.page.locator("main form button").click()
    ready(me, "local").context.set_offline(True)
    me.page.reload()
    me.play("c3")
    me.page.evaluate("localStorage['dara:unsent:game'] = '{}'")
    game_tab, list_tab = me.page, me.context.new_page()
    list_tab.goto("/offline")
    expect(list_tab.get_by_text("Not sent yet")).to_be_visible()

    first.page.locator("summary", has_text="Forget me").click()
    first.button("Yes, delete my data for good").click()
    expect(first.page.locator("[data-has-left]")).to_be_visible()
    me.context.set_offline(False)
    for tab in (game_tab, list_tab):
        expect(tab).to_have_url("/")
    wait_for(lambda: storage_of(me) is None, "the games to go")
    assert me.page.evaluate("Object.keys(localStorage).filter(key => /^dara:/.test(key))") == []
    assert me.page.evaluate("caches.keys()") == []
    me.page.goto("/devices")
    expect(me.page.get_by_text("Nothing is stored about this browser")).to_be_visible()
    ready(me, "local").play("a1")
    me.page.reload()
    await_stored(me, ["a1"])


def test_a_proxy_that_answers_gone_is_not_taken_for_forget_me(visit):
    me = ready(visit(**SECURE), "local")
    me.context.set_offline(True)
    expect(me.page.locator("#connection")).to_have_text(ON_DEVICE)
    me.play("c3")
    me.context.route("**/offline/games*", lambda route: route.fulfill(status=410), times=1)
    me.context.set_offline(False)
    expect(me.page.locator("#connection")).to_be_empty()
    assert me.state()["moves"] == ["c3"]


def test_lasting_storage_is_asked_for_only_while_a_game_is_unsent(visit):
    me = visit(**SECURE)
    me.context.add_init_script("navigator.storage.persist = async () => (window.wasAsked = true)")
    ready(me, "local").play("c3")
    await_stored(me, ["c3"])
    assert not me.page.evaluate("window.wasAsked")
    me.context.set_offline(True)
    expect(me.page.locator("#connection")).to_have_text(ON_DEVICE)
    me.play("d3")
    assert me.page.evaluate("window.wasAsked")


@pytest.mark.smoke
def test_what_the_last_release_stored_opens_whole_and_reaches_a_site_that_lacks_it(visit):
    storage = json.loads(Path(__file__).with_name("storage-65e0252.json").read_text())
    me = get_ready(visit(**SECURE))
    me.context.set_offline(True)
    write_storage(me, storage)
    me.page.reload()
    expect(me.page.locator(".game-card-status")).to_have_text(["Continue"] * 3 + ["Finished"])
    for game in storage["games"]:
        me.page.goto(f"/offline/game?key={game['key']}")
        expect(me.page.locator("#moves button")).to_have_text(game["moves"])
        if game["match"]:
            expect(me.page.locator(".points")).to_have_text(["2/3", "0/3"])
        if game["clock"]:
            expect(me.page.locator("#seat-black .clock")).to_have_attribute("data-ms", "302753")
    me.page.goto("about:blank")
    me.context.set_offline(False)
    get_ready(me)
    assert games_of(me) == sorted(game["moves"] for game in storage["games"])
