"""Days for each move, and ending a game with no clock that a friend has left."""

import pytest

from games.models import Game
from games.presenters.times import format_span
from games.services import clocks
from tests.games.people import Visitor, friends, take_turns

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def hours(visitor, game):
    clocks = visitor.state(game)["clocks"]
    return round(clocks["black"] / 1000 / HOUR, 2), round(clocks["white"] / 1000 / HOUR, 2)


def outcome(game):
    clocks.flag_overdue_games()
    return Game.objects.values_list("result", "reason").get(pk=game)


@pytest.mark.parametrize(
    ("opponent", "clock", "cause"),
    [
        ("friend", "0d", "1 to 14"),
        ("friend", "15d", "1 to 14"),
        ("local", "3d", "with a friend"),
        ("novice", "3d", "no clock"),
    ],
)
def test_other_days_and_opponents_are_refused(opponent, clock, cause):
    response = Visitor().post("/new", {"opponent": opponent, "clock": clock})
    assert (response.status_code, cause in response.text) == (422, True)


def test_the_time_starts_at_the_join_and_afresh_with_each_move_and_takeback(time):
    black, white = Visitor(), Visitor()
    game = black.new_game("friend", colour="black", clock="14d")
    time.skips(20 * DAY)
    assert (outcome(game), black.state(game)["clocks"]["running"]) == (("", ""), None)
    white.post(f"/g/{game}/join")
    time.skips(6 * HOUR)
    assert hours(black, game) == (330, 336)
    black.play(game, "c3")
    time.skips(2 * HOUR)
    assert hours(black, game) == (336, 334)
    assert (black.act(game, "takeback"), white.act(game, "takeback")) == (200, 200)
    assert hours(black, game) == (336, 336)
    assert black.state(game)["clocks"]["per_move"] == 14 * DAY * 1000
    assert black.state(black.new_game("local", clock="5+3"))["clocks"]["per_move"] is None


@pytest.mark.parametrize(
    ("moves", "ending"),
    [([], ("*", "abandoned")), (["c3"], ("*", "abandoned")), (["c3", "d3"], ("white", "time"))],
)
def test_the_flag_falls_with_no_page_open_and_a_missed_first_move_aborts(time, moves, ending):
    game, black, white = friends(clock="1d")
    take_turns(game, black, white, *moves)
    time.skips(DAY - 1)
    assert (outcome(game), white.act(game, "claim"), black.act(game, "claim")) == (
        ("", ""),
        422,
        422,
    )
    assert "Claim" not in white.sees(game) + black.sees(game)
    time.skips(1)
    assert outcome(game) == ending
    assert ("first move was not made in time" in black.sees(game)) == (len(moves) < 2)


def test_outages_come_back_once_each_to_more_games_than_one_batch(time, monkeypatch):
    monkeypatch.setattr(clocks, "_SLOW_BATCH", 1)
    tables = [friends(clock="1d") for _ in range(5)]
    time.skips(20 * HOUR)
    for _ in range(2):
        time.jumps(3 * DAY)
        clocks.beat()
    last, mover, _ = max(tables, key=lambda table: -Game.objects.get(pk=table[0]).outages_ms)
    mover.play(last, "c3")  # Its batch has not been refunded yet.
    for _ in tables:
        clocks.flag_overdue_games()
    left = [hours(black, game) for game, black, _ in tables]
    assert sorted(left) == [(4, 24)] * 4 + [(24, 24)]
    assert not Game.objects.exclude(result="").exists()


@pytest.mark.parametrize(("action", "ending"), [("claim", "white"), ("abort", "*")])
def test_with_no_clock_whoever_has_waited_14_days_may_end_it(time, action, ending):
    game, black, white = friends()
    time.skips(10 * DAY)
    take_turns(game, black, white, "c3", "d3")
    time.skips(14 * DAY - 1)
    black.act(game, "draw")  # An offer does not postpone the deadline.
    assert (white.act(game, action), "waited 14 days" in white.sees(game)) == (422, False)
    time.skips(1)
    assert ["waited 14 days" in player.sees(game) for player in (black, white)] == [False, True]
    assert (black.act(game, action), white.act(game, action)) == (422, 200)
    assert outcome(game) == (ending, "abandoned")


def test_before_both_have_moved_a_long_wait_wins_nothing(time):
    game, black, white = friends()
    time.skips(14 * DAY)
    assert "Claim" not in white.sees(game)
    assert (white.act(game, "claim"), white.act(game, "abort")) == (422, 200)
    assert black.state(game)["result"] == "*"


def test_the_page_and_the_list_say_the_time_left_and_when_the_last_move_was(time):
    game, black, white = friends(clock="3d")
    black.play(game, "c3")
    time.skips(5 * HOUR)
    page = white.get(f"/g/{game}").text
    assert all(
        words in page for words in (">2 days left<", ">Last move: 5 hours ago<", "3 days a move")
    )
    assert ">2 days left<" in white.get("/games").text


SPANS = [
    ("left", 3 * DAY - 5, "3 days left"),
    ("left", 2 * DAY - 2 * HOUR, "46 hours left"),
    ("left", 2 * HOUR + 50 * MINUTE, "2 hours left"),
    ("left", 61 * MINUTE, "61 min left"),
    ("left", 1, "1 min left"),
    ("ago", 59, "Last move: just now"),
    ("ago", 9 * DAY, "Last move: 9 days ago"),
]


@pytest.mark.parametrize(("way", "seconds", "words"), SPANS)
def test_spans_are_said_as_people_say_them(way, seconds, words):
    assert format_span(way, seconds * 1000) == words
