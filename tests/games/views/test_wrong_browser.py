import re

import pytest

from tests.games.people import Visitor, friends
from tests.games.presenters.test_pictures import preview_of

CHROME = (
    "Mozilla/5.0 (Linux; Android 11; K) AppleWebKit/537.36 Chrome/120.0.0.0 Mobile Safari/537.36"
)
IN_AN_APP = CHROME.replace("K)", "K; wv)").replace("Chrome/", "Version/4.0 Chrome/")


def test_a_second_browser_is_told_how_to_bring_the_seat_and_gets_it_only_by_the_link():
    game, black, _ = friends()
    second = Visitor()
    assert ["Is this your game?" in each.get(f"/g/{game}").text for each in (black, second)] == [
        False,
        True,
    ]
    assert second.post(f"/g/{game}/join").status_code == 409
    link = re.search(r"http://\S+/continue#\w+", black.post("/devices/link").text)[0]
    assert second.post("/continue", {"token": f" {link} "}).status_code == 302
    assert second.state(game)["you"] == "black"


@pytest.mark.parametrize(
    ("clock", "browser", "is_offered"),
    [("3d", CHROME, True), ("", IN_AN_APP, True), ("", CHROME, False)],
)
def test_the_private_link_is_offered_once_after_joining(clock, browser, is_offered):
    game, friend = (
        Visitor().new_game("friend", clock=clock),
        Visitor(headers={"user-agent": browser}),
    )
    friend.post(f"/g/{game}/join")
    pages = [friend.get(f"/g/{game}").text for _ in range(2)]
    assert ["Keep your seat" in page for page in pages] == [is_offered, False]


def test_the_preview_has_a_new_address_for_each_turn_and_says_whose_it_is():
    game, black, _ = friends(nickname="Musa", clock="3d")
    before = preview_of(f"/g/{game}")
    black.play(game, "c3")
    after = preview_of(f"/g/{game}?v=1")
    assert before["description"] == "Musa to move, as Black · Niger rules · 3 days a move"
    assert after["description"].startswith("Guest to move, as White")
    assert all(before[part] != after[part] for part in ("url", "image"))
    assert Visitor().get(before["image"]).content == Visitor().get(after["image"]).content


def test_the_host_of_a_slow_game_is_offered_it_once_their_friend_has_joined():
    host = Visitor()
    game = host.new_game("friend", clock="3d")
    pages = [host.get(f"/g/{game}").text]
    Visitor().post(f"/g/{game}/join")
    pages += [host.get(f"/g/{game}").text for _ in range(2)]
    assert ["Keep your seat" in page for page in pages] == [False, True, False]
