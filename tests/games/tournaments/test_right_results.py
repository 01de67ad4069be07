"""Leavers, no-shows, latecomers and corrections, and how the tables tell of them."""

import csv
import io
import re
from collections import Counter

import pytest

from games.tournaments.models import Tournament
from games.tournaments.presenters.screen import short_names
from tests.games.people import Visitor, take_turns
from tests.games.tournaments.event import Event
from tests.games.tournaments.test_rounds import sweep


def lower_id_wins(board):
    return "black" if board["black"] < board["white"] else "white"


def spreadsheet(event):
    text = event.host.get(f"{event.url}/results.csv").content.decode("utf-8-sig")
    return {row["Name"].lstrip("'"): row for row in csv.DictReader(io.StringIO(text))}


def points(event):
    event.check_sums()
    return [(each["name"], each["points"]) for each in event.state()["players"]]


def leave(event, name, how="withdraw"):
    [player] = [each["id"] for each in event.state()["players"] if each["name"] == name]
    assert event.act(how, player=player) == 200
    return player


@pytest.mark.parametrize("how", ["withdraw", "remove"])
def test_whoever_leaves_before_half_of_their_games_is_struck_out(how):
    event = Event(4, system="round-robin", games=2)

    def second_is_unbeaten(board):
        winner = min(board["black"], board["white"], key=lambda pk: (pk != second, pk))
        return "black" if winner == board["black"] else "white"

    second = list(event.players)[1]
    event.play_on(second_is_unbeaten, rounds=1)
    leave(event, "P4", how)
    event.play_on(second_is_unbeaten)
    assert points(event) == [("P2", 4), ("P1", 2), ("P3", 0), ("P4", 0)]
    assert [each["rank"] for each in event.state()["players"]] == [1, 2, 3, 4]
    rows = spreadsheet(event)
    assert ("struck out" in rows["P4"]["Note"], rows["P1"]["Round 1"]) == (True, "")
    for path in ("", "/table"):
        assert "results struck out" in Visitor().get(event.url + path).text


def test_whoever_leaves_later_forfeits_the_rest_and_can_come_back():
    event = Event(6, system="round-robin")
    event.play_on(lower_id_wins, rounds=3)
    leaver = leave(event, "P1")
    assert sum(each["forfeit_points"] for each in event.state()["players"]) == 2
    assert "other games forfeited" in event.host.get(event.url).text
    assert Counter(row["Forfeits"] for row in spreadsheet(event).values()) == {"1": 2, "": 4}
    assert event.act("return", event.players[leaver]) == 200
    event.play_on(lower_id_wins)
    assert [each[1] for each in points(event)] == [5, 4, 3, 2, 1, 0]


def test_a_leaver_who_ends_a_round_robin_is_not_crowned_by_it():
    event = Event(3, system="round-robin")
    event.play_on(rounds=2)
    last_to_play = {
        each["black"] for b in event.state()["rounds"] for each in b if not each["white"]
    }
    leaver = max(last_to_play, key=lambda pk: event.row(pk)["points"])
    assert event.row(leaver)["points"] == 1
    assert 'id="withdraw-dialog"' in event.players[leaver].get(event.url).text
    event.act("withdraw", event.players[leaver])
    assert event.state()["status"] == "finished"
    assert (sum(event.check_sums().values()), event.row(leaver)["rank"]) == (3, 3)


def test_a_round_robin_that_is_cut_short_gives_no_more_points_than_it_had_rounds():
    event = Event(8, system="round-robin", rounds=4)
    event.play_on(lower_id_wins, rounds=2)
    leave(event, "P8")
    event.play_on(lower_id_wins)
    state = event.state()
    games = Counter(
        b[side] for r in state["rounds"] for b in r if b["white"] for side in ("black", "white")
    )
    assert sum(each["forfeit_points"] for each in state["players"]) == 2
    assert max(games[each["id"]] + each["forfeit_points"] for each in state["players"]) == 4


def test_forgetting_after_the_end_changes_no_rank_nor_does_the_rule_change_an_older_one():
    event = Event(6, system="round-robin")
    event.play_on(lower_id_wins, rounds=1)
    leave(event, "P1")
    event.act("finish")
    before = event.check_sums()
    for player in event.players.values():
        player.post("/devices/forget")
    assert event.check_sums() == before

    older = Event(4, system="round-robin")
    older.play_on(lower_id_wins, rounds=1)
    leaver = leave(older, "P1")
    assert older.row(leaver)["points"] == 0
    Tournament.objects.update(rules_on_leavers=False, revision=999)
    assert older.row(leaver)["points"] == 1


def test_a_no_show_is_a_leaver(time):
    event = Event(4, system="round-robin")
    game, absent, white = event.start()
    white.state(game)
    event.act("result", game=event.boards()[1]["game"], result="draw")
    time.skips(90)
    sweep()
    event.play_on(lambda board: "draw")
    assert [each[1] for each in points(event)] == [1, 1, 1, 0]
    assert event.row(event.id_of(absent))["left"] == "struck"


@pytest.mark.parametrize("games", [1, 2])
def test_when_both_are_absent_nobody_scores_and_both_are_away(time, games):
    event = Event(4, games=games)
    game, black, white = event.start()
    for leg in range(games):
        event.act("result", game=event.boards()[games + leg]["game"], result="draw")
    time.skips(90)
    sweep()
    rows = [event.row(event.id_of(each)) for each in (black, white)]
    assert [(row["points"], row["standing"]) for row in rows] == [(0, "absent")] * 2
    assert "both forfeit" in white.sees(game)
    assert (
        Visitor().post("/import", {"record": black.get(f"/g/{game}/record.txt").text}).status_code
        < 500
    )


def test_the_host_can_enter_nil_nil_which_is_not_played_again():
    event = Event(3, system="round-robin")
    event.play_on(lambda board: "none")
    state = event.state()
    assert (len(state["rounds"]), sum(event.check_sums().values())) == (3, 0)
    assert {each["standing"] for each in state["players"]} == {"in"}


def test_six_players_get_their_four_swiss_rounds():
    for seed in range(5):
        event = Event(6, rounds=4)
        Tournament.objects.update(seed=seed)
        event.play_on()
        assert len(event.state()["rounds"]) == 4


def test_a_latecomer_gets_a_game_and_a_swiss_grows_with_its_field():
    event = Event(2)
    event.start()
    late = [event.join(f"Late {letter}") for letter in "ABC"]
    event.decide_round()
    event.start()
    assert all(map(event.game_of, late))
    event.decide_round()
    event.play_on()
    assert len(event.state()["rounds"]) == 3


@pytest.mark.parametrize("games", [1, 2])
def test_a_stopped_pairing_is_played_after_a_round_is_added(games):
    event = Event(4, system="round-robin", games=games)
    event.play_on(rounds=1)
    event.start()
    stopped = event.boards()[games]["game"]
    event.act("result", game=event.boards()[0]["game"], result="black")
    assert [event.act("finish"), event.act("add-round")] == [200, 200]
    event.play_on()
    played = [
        (b["black"], b["white"])
        for r in event.state()["rounds"]
        for b in r
        if b["result"] == "black"
    ]
    assert len(set(played)) == len(played) == 6 * games
    assert event.act("result", game=stopped, result="draw") == 409


def test_play_again_keeps_the_chosen_rounds_and_the_projector_follows():
    event = Event(4, rounds=2)
    screen = f"{event.url}/screen"
    for _ in range(2):
        event.act("finish")
        event.url = event.host.post(f"{event.url}/act", {"action": "again"}).url
    assert event.state()["last_round"] == 2
    assert Visitor().get(screen).url == f"{event.url}/screen"


def test_two_of_three_sitting_out_stall_no_automatic_round(time):
    event = Event(3, pause=30)
    _, black, white = event.start()
    event.decide_round()
    assert [event.act("sit-out", each) for each in (black, white)] == [200, 200]
    time.skips(30)
    sweep()
    assert len(event.state()["rounds"]) == 2


def test_a_renamed_player_cannot_come_back_under_the_rude_name():
    event = Event()
    rude = event.join("Rude")
    event.act("rename", player=event.id_of(rude), nickname="Musa")
    event.act("withdraw", rude)
    assert event.state()["players"] == []
    event.join("Rude", rude)
    assert Visitor().post(f"{event.url}/join", {"nickname": "RUDE"}).status_code == 422
    assert [each["name"] for each in event.state()["players"]] == ["Musa"]


def test_a_correction_shows_wherever_the_result_does():
    event = Event(2, rounds=2)
    game, black, white = event.start()
    take_turns(game, black, white, "c3", "d3")
    white.act(game, "resign")
    event.act("result", game=game, result="white")
    assert ("You won" in white.sees(game), "You lost" in black.sees(game)) == (True, True)
    assert "You lost" not in white.get("/games").text
    for path in ("", "/screen"):
        assert "1*" in Visitor().get(event.url + path).text
    assert {row["Note"] for row in spreadsheet(event).values()} == {"Round 1 was corrected"}
    event.act("result", game=game, result="black")
    assert "You lost" in white.sees(game)


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
def test_a_second_entry_is_merged_into_the_first_during_a_round(system):
    event = Event(4, system=system, rounds=4)
    event.play_on(lower_id_wins, rounds=1)
    first = min(event.players)
    phone = event.join("P1")
    second = event.id_of(phone)
    assert "Ask the host to merge" in phone.get(event.url).text
    event.start()
    assert event.act("merge", player=second, into=first) == 200
    assert (event.id_of(phone), event.state(event.players[first])["you"]) == (first, None)
    game = event.game_of(phone)
    assert phone.state(game)["you"] and "P1 2" not in phone.sees(game)
    event.decide_round(lower_id_wins)
    assert event.row(first)["points"] == 2
    event.start()
    assert second not in event.paired()
    event.check_sums()


def test_the_projector_tells_names_apart_and_adds_up_both_games():
    names = {1: "Abdullahi Musa", 2: "Abdullahi Mohammed", 3: "Abdullahi Sani"}
    assert short_names(names) == {**names, 3: "Abdullahi S."}
    event = Event(2, games=2, rounds=2)
    game, black, _ = event.start()
    assert "Round 1, game 1 of 2" in black.get(f"/g/{game}").text
    event.decide_round()
    assert re.findall(r"<b>(\d)</b>", Visitor().get(f"{event.url}/screen").text) == ["1", "1"]
