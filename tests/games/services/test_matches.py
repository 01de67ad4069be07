import re
from itertools import product

import pytest

from engine.rules import Reason
from games.models import Game
from games.players.listing import BETWEEN_GAMES, MATCH_GOES_ON, Group, Listing
from games.progress.results import counted
from tests import positions
from tests.games.people import Visitor, friends, take_turns
from tests.games.presenters.test_pictures import preview_of
from tests.games.services.test_slow_games import DAY
from tests.harness.client import Person

# White takes a piece before Black takes White's third last.
TRADE = "ww..../..w.../....../..b..b/bb...b w 0 0 0"


@pytest.mark.parametrize(
    ("opponent", "match"), [("friend", "1"), ("friend", "11"), ("local", "x"), ("novice", "10")]
)
def test_other_lengths_and_opponents_are_refused(opponent, match):
    response = Visitor().post("/new", {"opponent": opponent, "match": match})
    assert (response.status_code, "A match is" in response.text) == (422, True)


@pytest.mark.parametrize(
    ("position", "moves", "points"),
    [
        (positions.WIN_IN_ONE, ["c2-c1xa5"], 2),
        (positions.BLOCK_IN_ONE, ["a4-a3"], 2),
        (TRADE, ["c4-c5xf1", "c2-c1xa5"], 1),
        (positions.SHUFFLE, positions.THERE_AND_BACK * 2, 0),
    ],
)
def test_a_win_on_the_board_with_no_piece_lost_scores_two_and_a_draw_nothing(
    position, moves, points
):
    game, black, white = friends(match="10", position=position)
    take_turns(game, black, white, *moves)
    state = black.state(game)
    assert state["result"]
    assert state["series"] == {"black": points, "white": 0}
    assert state["match"] == {"target": 10, "winner": None}
    assert ("two points" in black.sees(game)) == (points == 2)


def test_one_tap_swaps_colours_until_the_match_has_a_winner():
    game, host, friend = friends(match="3", position=positions.WIN_IN_ONE, nickname="Musa")

    def onward(player):
        assert player.act(game, "rematch") == 200
        return player.state(game)["rematch"]

    host.play(game, "c2-c1xa5")
    game = onward(friend)
    assert (host.state(game)["you"], host.state(game)["series"]) == (
        "white",
        {"black": 0, "white": 2},
    )
    assert re.findall(r">(\d/3)<", host.sees(game)) == ["0/3", "2/3"]
    friend.act(game, "resign")
    assert host.state(game)["match"] == {"target": 3, "winner": "white"}
    titles = ["You won the match!", "You lost the match", "Musa wins the match"]
    assert all(
        title in each.sees(game)
        for title, each in zip(titles, (host, friend, Visitor()), strict=True)
    )
    assert onward(host) is None  # Another match takes two.
    fresh = host.state(onward(friend))
    assert (fresh["series"], fresh["match"]["target"]) == ({"black": 0, "white": 0}, 3)


def test_on_one_device_the_players_keep_their_numbers_and_a_game_that_has_a_next_stands():
    me = Visitor()
    game = me.new_game("local", match="3", position=positions.WIN_IN_ONE)
    me.play(game, "c2-c1xa5")
    assert "Player 1 wins" in me.sees(game)
    me.act(game, "rematch")
    second = me.state(game)["rematch"]
    assert me.act(game, "undo") == 422
    assert re.findall("<bdi>(.*?)<", me.sees(second)) == ["Player 2", "Player 1"]
    me.act(second, "resign", side="black")
    assert "Player 1 wins the match" in me.sees(second)
    assert me.state(me.new_game("local"))["match"] is None


def next_game(player, game):
    assert player.act(game, "rematch") == 200
    return player.state(game)["rematch"]


def led_by_the_host(**fields):
    """In the second game the friend is Black, and is behind."""
    first, host, friend = friends(match="3", nickname="Musa", **fields)
    friend.act(first, "resign")
    return next_game(host, first), host, friend


def listed(game, **filters):
    games = Listing(Game.objects.get(pk=game).black_id).filtered(**filters)
    return [(each.id, Group(each.group)) for each in games]


def test_every_link_of_a_match_leads_to_its_newest_game_and_at_last_to_its_winner():
    first, host, friend = friends(match="3", nickname="Musa")
    games = [first]
    for _ in range(2):
        friend.act(games[-1], "resign")
        games.append(next_game(friend, games[-1]))
    newest = f"/g/{games[-1]}"
    paths = [f"/g/{first}", f"/g/{first}/latest", f"/g/{games[1]}?v=3"]
    assert [host.get(path).url for path in paths] == [newest] * 3
    assert re.findall(r'href="/g/(\w+)\?only"', host.get(newest).text) == games
    assert "White resigned. The next game has begun." in host.get(f"/g/{first}?only").text
    friend.act(games[-1], "resign")
    assert preview_of(newest)["title"] == "Musa beat Guest in a Dara match, 3–0."
    host.act(games[-1], "rematch")
    next_game(friend, games[-1])
    assert "Musa wins the match" in Visitor().get(f"/g/{first}", follow=True).text


def test_a_match_is_listed_once_and_is_not_finished_between_games():
    game, host, friend = led_by_the_host()
    friend.act(game, "resign")
    assert listed(game) == listed(game, result="unfinished") == [(game, Group.YOUR_TURN)]
    assert listed(game, result="lost") == []
    assert "Continue your game" in host.get("/").text
    for player, score in ((host, "2–0"), (friend, "0–2")):
        page = player.get("/games").text
        assert all(words in page for words in ("The match goes on", score, "1 awaits your move"))
        assert ('class="remove"' in page, player.post(f"/games/{game}/remove").status_code) == (
            False,
            409,
        )


def test_the_list_and_a_game_agree_on_whether_its_match_goes_on():
    first, *_ = friends(match="3")
    seated = Game.objects.get(pk=first)
    choices = {
        "result": ("", "*", "draw", "black", "white"),
        "reason": (Reason.TWO_PIECES, Reason.BLOCKED, Reason.RESIGNATION),
        "black_points": (0, 1, 2),
        "white_points": (0, 1),
        "black_taken": (0, 1),
        "white_taken": (0, 1),
        "rematch_id": (None, first),
        "white_id": (seated.white_id, seated.black_id, None),
    }
    games = Game.objects.bulk_create(
        Game(
            kind="friend",
            match_target=3,
            black=seated.black,
            **dict(zip(choices, row, strict=True)),
        )
        for row in product(*choices.values())
    )
    for query, name in ((MATCH_GOES_ON, "match_goes_on"), (BETWEEN_GAMES, "is_between_games")):
        found = set(Game.objects.filter(query).exclude(pk=first).values_list("pk", flat=True))
        assert found == {game.pk for game in games if getattr(game, name)}


def test_an_abort_before_any_score_calls_the_match_off():
    game, host, friend = friends(match="3")
    assert friend.act(game, "abort") == 200
    assert listed(game) == [(game, Group.FINISHED)]
    assert next_game(host, game) is None  # It takes both to begin again.
    assert host.state(next_game(friend, game))["you"] == "black"


def test_whoever_is_behind_cannot_abort_and_loses_by_missing_a_first_move(time):
    game, host, friend = led_by_the_host(clock="1d")
    assert (friend.act(game, "abort"), "Abort" in friend.sees(game)) == (422, False)
    time.skips(DAY)
    friend.act(game, "move", move="c3")
    assert host.state(game)["series"] == {"black": 0, "white": 2}


@pytest.mark.parametrize("clock", ["", "5+3"])
def test_whoever_stays_away_for_14_days_loses_the_whole_match(time, clock):
    game, host, friend = led_by_the_host(clock=clock)
    time.skips(14 * DAY - 1)
    assert (host.act(game, "claim"), "data-deserted" in host.sees(game)) == (422, False)
    time.skips(1)
    assert all(words in host.sees(game) for words in ("Claim the win", "data-deserted"))
    assert (friend.act(game, "claim"), host.act(game, "claim")) == (422, 200)
    assert host.state(game)["match"]["winner"] == "white"


def test_a_match_can_be_resigned_between_its_games_only():
    game, host, friend = led_by_the_host()
    assert friend.act(game, "concede") == 422
    host.act(game, "resign")
    assert [friend.act(game, "concede") for _ in range(2)] == [200, 200]
    assert (host.act(game, "concede"), Visitor().act(game, "concede")) == (422, 403)
    assert "You won the match!" in host.sees(game)
    assert listed(game, result="lost") == [(game, Group.FINISHED)]
    assert listed(game, result="won") == []
    assert preview_of(f"/g/{game}")["title"] == "Guest gave up a Dara match against Musa."


@pytest.mark.parametrize("is_between_games", [False, True])
def test_whoever_is_forgotten_gives_up_the_match(is_between_games):
    game, host, friend = led_by_the_host()
    if is_between_games:
        host.act(game, "resign")
    friend.post("/devices/forget")
    assert "You won the match!" in host.sees(game)
    assert host.state(game)["result"] == ("black" if is_between_games else "white")


def test_progress_offers_to_review_the_games_that_were_lost_whoever_wins_the_match():
    first, host, friend = friends(match="3")
    take_turns(first, host, friend, "c3", "d3")
    friend.act(first, "resign")
    second = next_game(host, first)
    assert f"/g/{first}/review" in friend.get("/mistakes").text
    take_turns(second, friend, host, "c3", "d3")
    friend.act(second, "resign")
    host.act(second, "concede")
    assert "Review a game that you lost" not in host.get("/mistakes").text


def test_another_match_is_called_that():
    game, host, friend = friends(match="2", position=positions.WIN_IN_ONE)
    host.play(game, "c2-c1xa5")
    host.act(game, "rematch")
    assert "You offered another match." in host.sees(game)
    for page in (friend.sees(game), friend.get("/games").text):
        assert "Your opponent offers another match." in page
    friend.act(game, "decline", offer="rematch")
    assert "Your opponent declined another match." in host.sees(game)


def test_removing_a_friends_match_takes_all_its_games_out_of_ones_own_progress():
    game, _, friend = led_by_the_host()
    friend.act(game, "resign")
    friend.act(game, "concede")
    row = Game.objects.get(pk=game)
    assert friend.post(f"/games/{game}/remove").status_code == 302
    assert (counted(row.black_id).count(), counted(row.white_id).count()) == (0, 2)


def test_an_earlier_game_cannot_be_removed_while_its_match_goes_on():
    first, host, friend = friends(match="3")
    friend.act(first, "resign")
    next_game(host, first)
    assert friend.post(f"/games/{first}/remove").status_code == 409


def test_removing_a_match_on_one_device_removes_all_its_games():
    me = Visitor()
    game = me.new_game("local", match="3", position=positions.WIN_IN_ONE)
    me.play(game, "c2-c1xa5")
    me.post(f"/games/{next_game(me, game)}/remove")
    assert not Game.objects.exists()


def test_postgresql_lists_a_match_alike(full_site):
    host, friend = Person(full_site), Person(full_site)
    game = host.new_game("friend", match="3")
    friend.post(f"/g/{game}/join")
    friend.act(game, "resign")
    game = next_game(host, game)
    friend.act(game, "resign")
    for path in ("/", "/games", "/games?result=unfinished"):
        assert host.get(path).text.count("The match goes on") == 1
    assert friend.act(game, "concede") == 200
    assert host.get("/games?result=won").text.count("You won the match!") == 1
