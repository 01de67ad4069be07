import re

from games.tournaments.models import Entrant
from tests.games.people import Visitor, take_turns
from tests.games.tournaments.event import Event


def test_a_live_game_is_decided_and_a_finished_one_corrected_with_its_record_left_alone():
    event = Event(2)
    game, black, white = event.start()
    take_turns(game, black, white, "c3", "d3")
    assert [
        event.act("result", game=game, result="win"),
        event.act("result", game="x", result="draw"),
    ] == [422, 422]
    assert event.act("result", game=game, result="white") == 200
    assert (black.state(game)["result"], event.boards()[0]["corrected"]) == ("white", False)
    record = black.get(f"/g/{game}/record.txt").text

    assert event.act("result", game=game, result="black", seen="") == 409
    assert event.act("result", game=game, result="black", seen="white") == 200
    assert event.check_sums() == {event.id_of(black): 1, event.id_of(white): 0}
    assert "Corrected" in white.get(event.url).text
    assert b'[Corrected "black"]' in white.get(f"{event.url}/games.txt").getvalue()
    assert black.get(f"/g/{game}/record.txt").text == record
    event.act("result", game=game, result="white")
    assert "Corrected" not in white.get(event.url).text


def test_a_new_name_reaches_the_games_too():
    event = Event(2)
    game, black, white = event.start()
    assert event.act("rename", player=event.id_of(black), nickname="Ladi") == 200
    event.act("rename", player=event.id_of(white), nickname="LADI")
    assert '[Black "Ladi"]\n[White "LADI 2"]' in black.get(f"/g/{game}/record.txt").text


def test_a_removed_player_loses_comes_last_and_stays_out_until_let_back_in():
    event = Event(4)
    event.start()
    event.finish_round()
    game, black, _ = event.start()
    assert event.act("remove", player=event.id_of(black)) == 200
    assert black.state(game)["result"] == "white"
    assert event.state()["players"][-1] == event.row(event.id_of(black))
    assert [event.act("return", black), black.post(f"{event.url}/join").status_code] == [403, 403]
    event.check_sums()
    event.finish_round()
    event.act("readmit", player=event.id_of(black))
    event.start()
    assert event.game_of(black)


def test_finishing_early_ends_the_games_with_no_result_and_play_again_keeps_the_players():
    event = Event(4, games=2, system="round-robin", clock="3+2")
    game, black, white = event.start()
    event.act("remove", player=event.id_of(event.join("Rude")))
    assert [event.act("finish"), event.act("finish")] == [200, 409]
    assert (black.state(game)["result"], {b["result"] for b in event.boards()}) == ("*", {"*"})
    [event.url] = {event.host.post(f"{event.url}/act", {"action": "again"}).url for _ in range(2)}
    state = event.state()
    assert [each["name"] for each in state["players"]] == ["P1", "P2", "P3", "P4"]
    assert (state["status"], state["system"], event.act("next-round")) == (
        "open",
        "round-robin",
        200,
    )
    assert white.state(event.game_of(white))["clocks"]["initial"] == 180_000


def hand_over(event, visitor):
    player = event.id_of(visitor)
    page = event.host.post(
        f"{event.url}/act", {"action": "hand-over", "player": player}, follow=True
    )
    code = re.search(r"<strong>(\w{3}\xa0\w{3})<", page.text)[1]
    assert code not in visitor.get(f"{event.url}/players/{player}").text
    return {"code": code, "player": player}


def test_a_place_moves_to_another_phone_once_and_takes_nothing_else_along():
    event, spare = Event(2, games=2), Visitor()
    game, dead, white = event.start()
    private = dead.new_game("local")
    take_turns(game, dead, white, "c3", "d3")
    form = hand_over(event, dead)
    assert "That is me" in spare.get(f"/join/{form['code']}").text
    assert event.state(spare)["you"] is None
    assert [spare.post(f"{event.url}/take", form).status_code for _ in range(2)] == [302, 302]
    assert event.state(spare)["you"] == {"player": form["player"], "game": game}
    assert (event.state(dead)["you"], dead.act(game, "resign")) == (None, 403)
    assert [each.state(private)["you"] for each in (dead, spare)] == ["both", None]
    assert Visitor().post(f"{event.url}/take", form).status_code == 404
    spare.play(game, "a1")
    white.act(game, "resign")
    assert spare.state(event.game_of(spare))["you"] == "white"


def test_a_places_code_expires_and_is_no_use_to_someone_who_has_played(time):
    event = Event(2)
    _, dead, opponent = event.start()
    rejoined, form = event.join("Me again"), hand_over(event, dead)
    assert opponent.post(f"{event.url}/take", form).status_code == 409
    time.skips(15 * 60)
    assert rejoined.post(f"{event.url}/take", form).status_code == 404
    assert rejoined.post(f"{event.url}/take", hand_over(event, dead)).status_code == 302
    assert Entrant.objects.count() == 2


def test_a_round_that_is_stopped_before_any_result_changes_no_rank():
    event = Event(5)
    event.start()
    event.finish_round()
    before = event.state()["players"]
    event.start()
    event.act("finish")
    assert event.state()["players"] == before
    assert event.host.get(f"{event.url}/table").status_code == 200


def test_adding_a_round_calls_back_those_whose_leaving_ended_a_round_robin():
    event = Event(3, system="round-robin")
    for _round in range(2):
        event.start()
        event.finish_round()
    owed = next(board["black"] for board in event.boards() if board["result"] == "bye")
    assert event.act("withdraw", event.players[owed]) == 200
    assert event.state()["status"] == "finished"
    assert event.act("add-round") == 200
    event.start()
    event.finish_round()
    assert (sum(event.check_sums().values()), event.state()["status"]) == (3, "finished")
    assert event.act("add-round") == 409
