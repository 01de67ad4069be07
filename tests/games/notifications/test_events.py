"""Which events notify which players, and which notify nobody."""

import re

import pytest

from games.models import Job
from games.notifications.models import Alarm, Subscription
from games.services import clocks
from games.storage import presence
from tests import positions
from tests.games.people import Visitor, computer_answers, friends, take_turns

HOUR = 60 * 60


def test_a_host_hears_of_the_whole_game_and_of_nothing_that_they_did(notifier):
    host, friend = Visitor(), Visitor()
    game = host.new_game("friend", colour="white", clock="3d")
    mailbox = notifier.subscribe(host)
    for step in (
        lambda: friend.post(f"/g/{game}/join", {"nickname": "{0} <Amina>"}),
        lambda: friend.play(game, "c3"),
        lambda: host.play(game, "d3"),
        lambda: friend.act(game, "draw"),
        lambda: friend.act(game, "resign"),
        lambda: friend.act(game, "rematch"),
        lambda: host.act(game, "rematch"),
    ):
        step()
        notifier.after()
    assert mailbox.titles == [
        "{0} <Amina> has joined your game",
        "Your turn against {0} <Amina>",
        "{0} <Amina> offers a draw",
        "Your game against {0} <Amina> is over",
        "{0} <Amina> offers a rematch",
    ]
    assert mailbox.pushes[-1].note["body"].startswith("You won! · Black resigned.")
    turn = mailbox.pushes[1]
    assert turn.note["body"] == "Black drops on c3. 3 days left"
    assert int(turn.headers["TTL"]) == 3 * 24 * HOUR - 3
    assert {(push.note["url"], push.note["tag"]) for push in mailbox.pushes} == {
        (f"/g/{game}", game)
    }
    assert [game in topic for topic in {push.headers["Topic"] for push in mailbox.pushes}] == [
        False
    ]
    assert {push.signed_by for push in mailbox.pushes} == {host.get("/devices/push").json()["key"]}
    assert not Job.objects.exists()


def test_each_device_is_told_in_its_own_language_which_follows_the_switch(notifier):
    game, black, white = friends(nickname="Musa")
    token = re.search(r"/continue#(\w+)", white.post("/devices/link").text)[1]
    tablet = Visitor()
    first, second = notifier.subscribe(white), notifier.subscribe(tablet, language="fr")
    tablet.post("/continue", {"token": token})
    white.post("/language", {"language": "ha"})
    black.play(game, "c3")
    notifier.after()
    assert first.titles == ["Lokacinka ne a wasanka da Musa"]
    assert second.titles == ["À vous de jouer contre Musa"]


def test_a_subscription_follows_a_private_link_to_games_that_had_none(notifier):
    game, black, white = friends()
    tablet = Visitor()
    mailbox = notifier.subscribe(tablet)
    tablet.post(
        "/continue", {"token": re.search(r"/continue#(\w+)", white.post("/devices/link").text)[1]}
    )
    black.play(game, "c3")
    notifier.after()
    assert len(mailbox.pushes) == 1


@pytest.mark.parametrize(
    ("sockets", "unseen", "poll", "is_told"),
    [
        (1, 0, None, False),
        (1, 1, None, True),
        (2, 1, None, False),
        (0, 0, "", False),
        (0, 0, "hidden", True),
    ],
)
def test_nobody_is_told_while_looking_and_a_tab_in_the_background_is_not_looking(
    notifier, sockets, unseen, poll, is_told
):
    game, black, white = friends()
    mailbox = notifier.subscribe(white)
    white.state(game)  # This comes before the move, so it does not count as looking.
    notifier.time.passes(1)
    black.play(game, "c3")
    presence.record(
        "web", {(game, "white"): sockets, (game, presence.HIDDEN_ROLES["white"]): unseen}
    )
    if poll is not None:
        white.get(f"/g/{game}/board?{poll}")
    notifier.after()
    assert len(mailbox.pushes) == is_told
    notifier.after(5)
    assert (len(mailbox.pushes), Job.objects.count()) == (is_told, 0)


@pytest.mark.parametrize(
    ("action", "seen_by", "told"), [("draw", "", 1), ("resign", "black", 1), ("resign", "white", 0)]
)
def test_a_page_that_lost_its_signal_just_before_is_told_after_all(notifier, action, seen_by, told):
    game, black, white = friends()
    take_turns(game, black, white, "c3", "d3")
    mailbox = notifier.subscribe(white)
    notifier.time.passes(1)
    black.act(game, action)
    if seen_by:
        assert {"black": black, "white": white}[seen_by].post(f"/g/{game}/seen").status_code == 204
    presence.record("web", {(game, "white"): 1})
    notifier.after()
    presence.record("web", {(game, presence.HIDDEN_ROLES["white"]): 1})
    notifier.after(5)
    assert len(mailbox.pushes) == told


def test_a_takeback_that_is_granted_and_an_offer_made_with_a_move_are_told(notifier):
    game, black, white = friends()
    take_turns(game, black, white, "c3", "d3", "a1")
    mailbox = notifier.subscribe(black)
    black.act(game, "takeback")
    notifier.time.passes(1)
    white.act(game, "takeback")
    notifier.after()
    black.play(game, "a2")
    notifier.time.passes(1)
    white.act(game, "draw")
    white.play(game, "e5")
    notifier.after()
    assert mailbox.titles == ["Your turn against Guest", "Guest offers a draw"]


def test_an_outage_is_not_taken_for_time_running_out(notifier, monkeypatch):
    monkeypatch.setattr(clocks, "_SLOW_BATCH", 0)
    _game, black, _white = friends(clock="1d")
    mailbox = notifier.subscribe(black)
    notifier.time.jumps(20 * HOUR)
    for seconds in (0, 3, 3):
        notifier.after(seconds)
    assert mailbox.pushes == []
    notifier.time.skips(19 * HOUR)
    for _ in range(2):
        notifier.after()
    assert mailbox.titles == ["Time is running out against Guest"]


def test_the_computer_and_one_device_tell_nobody(notifier):
    me = Visitor()
    mailbox = notifier.subscribe(me)
    game = me.new_game("novice", colour="white", position=positions.WIN_IN_ONE)
    computer_answers("c2-c1xa5")
    me.act(game, "rematch")
    computer_answers("c2-c3")
    me.play(me.new_game("local"), "c3")
    notifier.after()
    assert mailbox.pushes == []


def test_what_is_out_of_date_is_not_sent(notifier):
    game, black, white = friends()
    mailbox = notifier.subscribe(white, 503)
    black.play(game, "c3")
    notifier.after()
    white.play(game, "d3")
    notifier.time.passes(1)
    black.act(game, "draw")
    black.act(game, "cancel", offer="draw")
    notifier.after(30)
    assert (len(mailbox.pushes), Job.objects.count()) == (1, 0)


def test_little_time_left_is_told_once_a_turn_and_then_the_flag(notifier):
    game, black, white = friends(clock="1d")
    mine, theirs = notifier.subscribe(black), notifier.subscribe(white)

    def wait(hours):
        notifier.time.skips(hours * HOUR)
        clocks.flag_overdue_games()
        for _ in range(2):
            notifier.after()

    wait(17)
    assert mine.pushes == []
    wait(2)
    wait(2)
    assert [push.note["body"] for push in mine.pushes] == ["5 hours left"]
    take_turns(game, black, white, "c3", "d3", "a1")
    wait(17)
    assert theirs.titles == ["Your turn against Guest"]
    wait(2)
    wait(6)
    assert theirs.titles[1:] == [
        "Time is running out against Guest",
        "Your game against Guest is over",
    ]
    assert mine.pushes[-1].note["body"] == "You won! · White ran out of time."
    wait(24)
    assert not Alarm.objects.exists()


def test_the_next_game_of_a_match_is_news_to_the_other_player(notifier):
    game, black, white = friends(match="3")
    mine, theirs = notifier.subscribe(black), notifier.subscribe(white)
    white.act(game, "resign")
    white.act(game, "rematch")
    notifier.after()
    assert (mine.titles[-1], theirs.titles) == ("Your next game against Guest has begun", [])


def test_resigning_a_match_is_news_to_the_other_player(notifier):
    game, black, white = friends(match="3")
    mine, theirs = notifier.subscribe(black), notifier.subscribe(white)
    for action in ("resign", "concede", "concede"):
        white.act(game, action)
        notifier.after()
    assert mine.titles == ["Your game against Guest is over", "Your match against Guest is over"]
    assert mine.pushes[-1].note["body"] == "You won the match! · White gave up the match."
    assert theirs.pushes == []


@pytest.mark.parametrize("path", ["/devices/push/off", "/devices/leave", "/devices/forget"])
def test_turning_off_leaving_and_being_forgotten_end_it_and_delete_its_jobs(notifier, path):
    game, black, white = friends()
    mailbox = notifier.subscribe(white)
    white.post("/devices/link")
    black.play(game, "c3")
    assert "Turn notifications off" in white.get("/devices").text
    white.post(path)
    assert (Subscription.objects.count(), Job.objects.count()) == (0, 0)
    notifier.after()
    assert mailbox.pushes == []


def test_nobody_turns_off_anothers_device_and_a_shared_browser_changes_hands(notifier):
    first, second = Visitor(), Visitor()
    mailbox = notifier.subscribe(first)
    device = Subscription.objects.get().device_id
    second.new_game("local")
    assert second.post("/devices/push/off", {"device": device}).status_code == 409
    second.post("/devices/push", mailbox.fields)
    assert Subscription.objects.get().device_id != device


def test_the_setting_turns_it_all_off(notifier, settings):
    game, black, white = friends()
    mailbox = notifier.subscribe(white)
    settings.DARA_PUSH = False
    black.play(game, "c3")
    assert not Job.objects.exists()
    assert white.post("/devices/push", mailbox.fields).status_code == 403
    assert all("push-script" not in white.get(path).text for path in ("/devices", f"/g/{game}"))
