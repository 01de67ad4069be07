import sqlite3
import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.pages import HOST, PHONE, launch
from tests.harness.bad_network import BadNetwork
from tests.harness.client import Person
from tests.harness.processes import DARA, Site
from tests.harness.waiting import wait_for

THINKS_FOR_EVER = """
import threading
from config.cli import main
from engine import search
search.choose_move = lambda *arguments: threading.Event().wait()
main()
"""


# The shell would not fetch the tab's icon, which players do.
@pytest.fixture(scope="module")
def browser(playwright):
    with launch(playwright, whole=True) as chromium:
        yield chromium


@pytest.fixture
def network(site):
    with BadNetwork(site) as relay:
        yield relay


def open_with_live_socket(me, opponent, **fields):
    me.with_no_stand_in()
    with me.page.expect_websocket() as opened:
        frames = []
        me.page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
        me.new_game(opponent, **fields)
    if not frames:
        opened.value.wait_for_event("framereceived")
    return me


def test_the_computer_moves_after_the_server_is_killed_while_it_thinks(visit, site, tmp_path):
    def is_thinking():
        with closing(sqlite3.connect(tmp_path / "data" / "dara.sqlite3")) as database:
            return database.execute("select 1 from games_job where attempts > 0").fetchone()

    with Site(tmp_path, dara=[sys.executable, "-c", THINKS_FOR_EVER]) as own:
        me = visit(own.wait_for_engine(), expects_network_errors=True).new_game("novice")
        me.tap("c3")
        wait_for(is_thinking, "the computer to start thinking")
        own.stop()
        expect(me.page.locator("#connection")).to_contain_text("Reconnecting…")
        own.command[:3] = DARA
        own.start()
        expect(me.board).to_have_attribute("data-version", "2")
        expect(me.page.locator("#connection")).to_be_empty()
        assert me.expect_in_step()["you"] == "black"


def test_your_move_shows_at_once_and_arrives_once_when_the_network_returns(visit, network):
    me = open_with_live_socket(visit(network, expects_network_errors=True), "local")
    network.hold()
    me.tap("c3")
    assert me.hole("c3").get_attribute("data-piece") == "b"
    assert me.board.get_attribute("data-version") == "0"
    expect(me.page.locator("#connection")).to_have_text("Reconnecting…")
    network.resume()
    expect(me.board).to_have_attribute("data-version", "1")
    expect(me.page.locator("#connection")).to_be_empty()
    assert me.expect_in_step()["moves"] == ["c3"]


def test_a_socket_that_died_silently_is_replaced(visit, site, network):
    me = open_with_live_socket(visit(network), "friend", colour="white")
    game, friend = me.state()["id"], Person(site)
    with me.page.expect_websocket():
        network.silence_open_websockets()
        friend.post(f"/g/{game}/join")
        friend.act(game, "move", move="c3")
    expect(me.status).to_contain_text("Your turn")
    me.play("d3")


def test_the_game_goes_on_where_websockets_are_blocked(visit, network):
    network.blocks_websockets = True
    me = visit(network, expects_network_errors=True).new_game("novice")
    for _ in range(2):
        me.await_turn()
        me.play(me.state()["legal"][0])
    expect(me.board).to_have_attribute("data-version", "4")
    me.button("Undo").click()
    expect(me.page.locator("#moves button")).to_have_count(2)
    expect(me.page.locator("#connection")).to_be_empty()


def note_addresses(me):
    """Each is fetched once, as the count of bytes bears out.

    The page does not wait for the tab's icon, so that counts only among the bytes.
    """
    addresses = set()
    me.page.on("request", lambda each: "/images/icon" in each.url or addresses.add(each.url))
    return addresses


# Chromium accepts Brotli only from a secure origin, which loopback is. `HOST` gets gzip.
@pytest.mark.smoke
@pytest.mark.parametrize(("host", "kb"), [("127.0.0.1", 55), (HOST, 60)], ids=["brotli", "gzip"])
def test_a_first_game_takes_few_requests_and_bytes(visit, network, host, kb):
    me = visit(network, host=host, **PHONE)
    addresses = note_addresses(me)
    me.page.clock.pause_at(4e9)  # What is for playing offline comes later, and has its own limit.
    me.page.goto("/", wait_until="networkidle")
    frames = []
    me.page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    with me.page.expect_websocket() as opened:
        me.button("Play now").tap()
    if not frames:
        opened.value.wait_for_event("framereceived")
    me.page.wait_for_load_state("networkidle")
    assert len(addresses) <= 10, addresses
    assert 20_000 < network.bytes_to_browser <= kb * 1000


def test_a_first_visit_to_a_whole_game_takes_at_most_7_requests_and_54_kb(visit, site, network):
    host = Person(site)
    game = host.new_game("local")
    host.play_out(game)
    me = visit(network, **PHONE)
    addresses = note_addresses(me)
    with me.page.expect_websocket():
        me.page.goto(f"/g/{game}", wait_until="networkidle")
    assert len(addresses) <= 7, addresses
    assert 20_000 < network.bytes_to_browser <= 54_000


@pytest.mark.parametrize(
    ("path", "requests", "kb"), [("/", 5, 16), ("/learn/drop", 7, 45), ("/analysis", 8, 54)]
)
def test_a_first_visit_to_another_page_is_as_light(visit, network, path, requests, kb):
    me = visit(network, **PHONE)
    addresses = note_addresses(me)
    me.page.goto(path, wait_until="networkidle")
    assert len(addresses) <= requests, addresses
    assert 10_000 < network.bytes_to_browser <= kb * 1000


def test_impatient_undos_on_a_stalled_link_undo_once_and_report_no_fault(visit, network):
    me = open_with_live_socket(visit(network, expects_network_errors=True), "local")
    for move in ("c3", "d3", "a1"):
        me.play(move)
    network.hold()
    with me.page.expect_request("**/act"):
        for _ in range(3):
            me.button("Undo").click()
    expect(me.status).to_have_text("Sending… Not sent yet. Keep this page open.")
    network.resume()
    expect(me.status).to_contain_text("Black to drop Tap an empty hole")
    assert me.expect_in_step()["moves"] == ["c3", "d3"]
    assert "moved on" not in me.page.locator("#announcer").text_content()
