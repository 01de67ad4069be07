import pytest

from games.models import Game
from games.tournaments.name_lists import split_list
from games.tournaments.services import cleanup
from tests.games.people import Visitor
from tests.games.tournaments.event import Event
from tests.games.tournaments.test_rounds import sweep


def test_a_whole_tournament_runs_from_the_hosts_phone(time):
    event = Event(system="round-robin", games=2)
    assert [event.act("add", roster="Amina, Musa and Ladi") for _ in range(2)] == [200, 200]
    assert [event.act("add", nickname="Musa"), event.act("add")] == [200, 422]
    assert [each["name"] for each in event.state()["players"]] == [
        "Amina",
        "Musa",
        "Ladi",
        "Musa 2",
    ]
    event.act("next-round")
    time.skips(3600)
    sweep()
    assert [(each["table"], each["result"]) for each in event.boards()[::2]] == [
        (1, None),
        (2, None),
    ]
    assert 'table-number">2<' in Visitor().get(f"{event.url}/screen").text
    assert "Musa 2" in Visitor().get(f"{event.url}/pairings").text
    game = event.boards()[0]["game"]
    assert "On a real board" in Visitor().get(f"/g/{game}").text
    assert Visitor().post(f"/g/{game}/join").status_code == 409
    event.decide_round()
    event.play_on()
    assert list(event.check_sums().values()) == [3] * 4
    first, event.url = (
        event.state()["id"],
        event.host.post(f"{event.url}/act", {"action": "again"}).url,
    )
    assert len(event.state()["players"]) == 4
    assert cleanup.remove_tournament(first) and not Game.objects.exists()


def test_two_play_a_real_boards_game_on_one_phone():
    event, stranger = Event(1), Visitor()
    [phone] = event.players.values()
    event.act("add", nickname="Ladi")
    event.act("next-round")
    game = event.game_of(phone)
    assert phone.get(f"{event.url}/call").json()["game"] is None
    assert "Play at table 1" in phone.get(event.url).text
    stranger.new_game("local")
    assert [event.act("one-device", by, game=game) for by in (stranger, phone, phone)] == [
        403,
        200,
        200,
    ]
    phone.play(game, "c3", "d3")
    assert phone.state(game)["clocks"]["running"] == "black"
    assert [phone.act(game, action) for action in ("undo", "draw")] == [403, 200]
    assert phone.act(game, "decline", offer="draw") == 200
    assert [phone.act(game, "draw"), phone.state(game)["result"]] == [200, None]
    phone.act(game, "draw")
    assert list(event.check_sums().values()) == [0.5, 0.5]
    phone.post("/devices/forget")
    assert sorted(each["name"] for each in event.state()["players"]) == ["Guest 1", "Ladi"]


@pytest.mark.parametrize(
    "text",
    [
        "Amina Bello\nMusa\nƊanjuma",
        "\ufeffAmina Bello\r\n\r\n  Musa\u00a0\r\nƊanjuma\r\n",
        "Amina Bello\rMusa\rƊanjuma",
        "Amina Bello, Musa and Ɗanjuma.",
        "Here today: Amina Bello; Musa; Ɗanjuma",
        "Amina Bello,\nMusa,\nƊanjuma",
        "*Class 5B:*\n1. Amina Bello\n2) Musa\n3 - Ɗanjuma",
        "- Amina Bello\n• *Musa*\n✅ Ɗanjuma",
        "[12/03, 10:15] Malam Sani: Amina Bello\nMusa\n\u200e12/03/26, 10:16 - Sani: Ɗanjuma",
        'Name\n"Amina Bello"\nMusa\nƊanjuma',
        "No\tFirst name\tSurname\n1\tAmina\tBello\n2\tMusa\t\n3\tƊanjuma\t",
        "N°;Prénom;Nom\n1;Amina;Bello\n2;Musa;\n3;Ɗanjuma;",
        "Amina Bello\tMusa\tƊanjuma",
        "Amina, Bello\nMusa\nƊanjuma",
        "Name,Class,Sex\nAmina Bello,5B,F\nMusa,5B,M\nƊanjuma,5B,M",
        "Amina Bello;5B;F\nMusa;5B;M\nƊanjuma;5B;M",
        "Amina Bello\tF\tPresent\nMusa\tM\tAbsent\nƊanjuma\tM\tPresent",
        "S/N\tADM NO\tNAME\n1\tJS/23/001\tAmina Bello\n2\tJS/23/002\tMusa\n3\t\tƊanjuma",
        "1. Amina Bello 2. Musa 3. Ɗanjuma",
        "Girls: Amina Bello\nBoys: Musa, Ɗanjuma",
        "1. Amina Bello - 08031234567\n2. Musa (+234 803 123 4567)\n3. Ɗanjuma: 0803 123 4567",
        "a) Amina Bello ✅\n👉🏾 Musa\n▪️Ɗanjuma",
    ],
)
def test_a_list_reads_the_same_however_it_was_pasted(text):
    assert split_list(text) == ["Amina Bello", "Musa", "Ɗanjuma"]


def test_plain_lines_are_taken_as_they_are():
    names = ["P1", "P2", "Musa 2", "=SUM(A1)", "Jean-Luc", "أمينة"]
    assert (split_list("\n".join(names)), split_list("P1\nP2")) == (names, names[:2])


def test_a_form_shows_what_it_understood_before_it_saves_and_has_a_limit():
    event = Event()
    form = {"action": "add", "roster": "1. Amina 2. Musa", "check": 1}
    assert ">Amina\nMusa</textarea>" in event.host.post(f"{event.url}/act", form).text
    assert (event.act("add", roster="a\n" * 25_001), event.state()["players"]) == (422, [])
    assert event.act("add", roster="Amina\r\nMusa\r\n", check=1) == 200


@pytest.mark.parametrize(("absent", "points"), [("black", 2), ("white", 2), ("both", 0)])
def test_the_host_records_who_did_not_come(absent, points):
    event = Event(games=2, rounds=2)
    event.act("add", roster="Amina\nMusa")
    event.act("next-round")
    board = event.boards()[0]
    assert [event.act("result", game=board["game"], absent=absent) for _ in range(2)] == [200, 200]
    away = [side for side in ("black", "white") if event.row(board[side])["standing"] == "absent"]
    assert away == (["black", "white"] if absent == "both" else [absent])
    assert sum(event.check_sums().values()) == points
