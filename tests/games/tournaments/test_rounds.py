import pytest

from games.models import Game
from games.services import clocks, removal
from games.tournaments import scheduler
from tests.games.people import Visitor, take_turns
from tests.games.tournaments.event import Event


def sweep():
    clocks.flag_overdue_games()
    for state in scheduler.sweep():
        scheduler.start_if_due(state.tournament.pk)


@pytest.mark.parametrize(
    ("system", "games", "rounds", "points"),
    [("swiss", 1, 3, 9), ("swiss", 2, 3, 18), ("round-robin", 1, 5, 10), ("round-robin", 2, 5, 20)],
)
def test_five_players_from_the_start_to_the_end(system, games, rounds, points):
    event = Event(5, system=system, games=games)
    for _ in range(rounds):
        event.start()
        assert event.act("next-round") == 409
        event.finish_round()
    state = event.state()
    assert (state["status"], len(state["rounds"]), event.act("next-round")) == (
        "finished",
        rounds,
        409,
    )
    played = [(b["black"], b["white"]) for boards in state["rounds"] for b in boards if b["white"]]
    assert len(set(played)) == len(played) == games * len(set(map(frozenset, played)))
    assert sum(event.check_sums().values()) == points
    merits = [(-each["points"], -each["tiebreak"]) for each in state["players"]]
    assert [each["rank"] for each in state["players"]] == [
        sorted(merits).index(m) + 1 for m in merits
    ]


def test_only_the_host_presides_and_only_a_player_withdraws():
    event = Event(2)
    player = next(iter(event.players.values()))
    for action in (
        "next-round",
        "add-round",
        "pause",
        "finish",
        "again",
        "result",
        "rename",
        "remove",
        "readmit",
        "hand-over",
        "add",
        "release",
        "merge",
    ):
        assert [event.act(action, by) for by in (player, Visitor())] == [403, 403]
    assert [event.act("withdraw", by) for by in (event.host, Visitor())] == [403, 403]
    assert [event.act("dance"), event.act("remove", player="9" * 30), event.act("again")] == [
        422,
        422,
        409,
    ]
    assert event.act("withdraw", player) == 200
    assert (event.act("next-round"), event.state(player)["you"]) == (409, None)


def test_a_press_on_an_old_page_starts_and_adds_nothing():
    event = Event(4)
    event.start()
    event.finish_round()
    assert (event.act("next-round", round=1), len(event.state()["rounds"])) == (409, 1)
    assert [event.act("add-round", added=4) for _ in range(2)] == [200, 409]
    assert event.state()["last_round"] == 4


def test_when_no_pairing_is_possible_it_says_so_and_finishes():
    event = Event(2, rounds=3)
    event.start()
    event.finish_round()
    assert (event.act("next-round"), event.state()["status"]) == (200, "finished")
    assert "without two players meeting again" in event.host.get(event.url).text


def test_a_round_can_be_added_after_the_end():
    event = Event(4, rounds=1)
    event.start()
    event.finish_round()
    assert (event.state()["status"], event.act("add-round")) == ("finished", 200)
    assert Visitor().get(f"/join/{event.state()['code']}").url == event.url
    event.start()
    assert len(event.state()["rounds"]) == 2


def test_rounds_follow_by_themselves_after_the_pause_once_the_host_has_started(time):
    event = Event(4, pause=30)
    time.skips(60)
    sweep()
    assert event.state()["status"] == "open"
    event.start()
    event.finish_round()
    for seconds, rounds in ((29, 1), (1, 2)):
        time.skips(seconds)
        sweep()
        assert len(event.state()["rounds"]) == rounds
    event.finish_round()
    event.act("pause", pause=0)
    time.skips(60)
    sweep()
    assert len(event.state()["rounds"]) == 2


@pytest.mark.parametrize("clock", ["5+3", ""])
@pytest.mark.parametrize("moves", [[], ["c3"]])
def test_a_no_show_forfeits_and_is_left_out_until_they_come_back(time, clock, moves):
    event = Event(6, clock=clock, rounds=3)
    game, black, white = event.start()
    for board in event.boards()[1:]:
        event.act("result", game=board["game"], result="draw")
    white.get(f"/g/{game}")
    time.skips(80)
    take_turns(game, black, white, *moves)
    absent, winner = (white, "black") if moves else (black, "white")
    time.skips(89 if moves else 9)
    sweep()
    assert black.state(game)["result"] is None
    time.skips(1)
    sweep()
    assert (event.boards()[0]["result"], event.boards()[0]["forfeit"]) == (winner, True)
    assert "made no first move in time" in absent.sees(game)
    assert "I am back" in absent.get(event.url).text
    event.start()
    assert event.id_of(absent) not in event.paired()
    event.finish_round()
    assert event.act("return", absent) == 200
    event.start()
    assert event.id_of(absent) in event.paired()


@pytest.mark.parametrize("clock", ["5+3", ""])
def test_the_deadline_gets_an_outage_back_and_costs_no_time_on_the_clock(time, clock):
    game, black, white = Event(2, clock=clock).start()
    time.jumps(600)
    sweep()
    take_turns(game, black, white, "c3")
    time.skips(80)
    take_turns(game, black, white, "d3")
    clocks = black.state(game)["clocks"]
    assert clocks is None or (clocks["black"], clocks["white"]) == (300_000, 300_000)
    time.skips(200)
    sweep()
    assert black.state(game)["result"] is None


def test_a_forfeit_of_the_first_game_is_one_of_the_second(time):
    event = Event(2, games=2)
    game, black, white = event.start()
    white.state(game)
    time.skips(90)
    sweep()
    assert event.check_sums() == {event.id_of(black): 0, event.id_of(white): 2}
    assert Game.objects.count() == 1


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
def test_latecomers_rests_and_withdrawals(system):
    event = Event(6, system=system, rounds=4)
    _, resting, leaving = event.start()
    late = event.join("Late")
    assert event.game_of(late) is None
    assert [event.act("sit-out", resting), event.act("withdraw", leaving)] == [200, 200]
    event.finish_round()
    for here in ([False, False, True], [True, False, True]):
        event.start()
        assert [event.id_of(each) in event.paired() for each in (resting, leaving, late)] == here
        event.finish_round()
    assert len(event.check_sums()) == 7


def test_a_game_has_none_of_a_friendly_games_ways_out():
    game, black, white = Event(2).start()
    assert black.act(game, "abort") == 403
    take_turns(game, black, white, "c3", "d3")
    assert {black.act(game, action) for action in ("claim", "takeback", "hint", "undo")} == {403}
    assert "Takeback" not in black.sees(game)
    assert [black.act(game, "draw"), white.act(game, "draw"), black.act(game, "rematch")] == [
        200,
        200,
        403,
    ]
    assert "Rematch" not in black.sees(game)


def test_the_analysis_board_keeps_quiet_about_a_live_game():
    game, black, white = Event(2).start()
    take_turns(game, black, white, "b2", "c3")

    def answers(visitor, moves):
        return visitor.post("/analysis/lines", {"moves": moves}).status_code != 403

    same_mirrored_and_one_on = ("b2,c3", "e2,d3", "b4,c3", "b2,c3,a1")
    assert not any(answers(Visitor(), moves) for moves in same_mirrored_and_one_on)
    assert [answers(each, "a1") for each in (Visitor(), black)] == [True, False]
    white.act(game, "resign")
    assert answers(black, "b2,c3")


def test_a_live_game_gets_no_review_by_being_imported():
    game, black, white = Event(2).start()
    take_turns(game, black, white, "b2", "c3")
    friend = Visitor()
    progress = friend.post("/import", {"record": "b2 c3"}).url + "/progress"
    shown = {"version": Game.objects.exclude(pk=game).get().version}
    assert friend.post(progress, shown).status_code == 403
    white.act(game, "resign")
    assert friend.post(progress, shown).status_code == 204


def test_a_game_that_the_operator_removes_holds_up_no_round():
    event = Event(2, rounds=2)
    removal.remove_game(event.start()[0])
    sweep()
    assert event.boards()[0]["result"] == "*"
