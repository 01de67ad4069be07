import pytest

from games.models import Player
from games.players import rate_limits
from games.tournaments import codes
from games.tournaments.models import Entrant, Tournament
from tests.games.people import Visitor
from tests.games.tournaments.event import Event


def test_a_name_is_all_that_a_host_must_give():
    event = Event(24)
    state = event.state()
    assert (state["status"], state["system"], state["last_round"]) == ("open", "swiss", 5)
    assert (state["you"], state["rounds"]) == (None, [])
    game, black, _ = event.start()
    assert len(event.boards()) == 12
    assert black.state(game)["clocks"]["initial"] == 300_000
    assert black.state(game)["tournament"] == state["id"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": " \u202e"}, "a name"),
        ({"name": "x" * 61}, "60 characters"),
        ({"system": "knockout"}, "swiss or round-robin"),
        ({"rounds": "51"}, "1 to 50"),
        ({"rounds": "many"}, "1 to 50"),
        ({"games": "3"}, "one game or two"),
        ({"clock": "3d"}, "like 5+3"),
        ({"rules": "chess"}, "not known"),
        ({"pause": "-1"}, "A pause"),
    ],
)
def test_a_bad_choice_is_named_and_the_rest_is_kept(fields, cause):
    response = Visitor().post("/t/new", {"name": "Kano <b>", **fields})
    assert (response.status_code, cause in response.text) == (422, True)
    assert "name" in fields or "Kano &lt;b&gt;" in response.text
    assert not (Tournament.objects.exists() or Player.objects.exists())


def test_the_code_is_read_in_any_case_and_spacing_and_dies_with_the_tournament():
    event, pupil = Event(), Visitor()
    code = event.state()["code"]
    for path in (
        f"/join/{code}",
        f"/join/{code[:3].lower()}%20{code[3:]}",
        f"/join?code={'-'.join(code)}",
    ):
        assert pupil.get(path).url == event.url
    assert pupil.get(f"{event.url}/join?nickname=x", follow=True).status_code == 200
    assert event.state()["players"] == []
    event.act("finish")
    assert (pupil.get(f"/join/{code}").status_code, event.state()["code"]) == (404, None)
    assert pupil.post(f"{event.url}/join", {"nickname": "Late"}).status_code == 409


def test_no_code_holds_two_characters_that_look_alike():
    for alike in ("0OD", "1IL", "2Z", "5S", "6G", "8B", "UV"):
        assert len(set(alike) & set(codes.ALPHABET)) <= 1
    assert (codes.read("zs gb uk"), codes.read("K7M4P0"), codes.read("K7M4P")) == (
        "2568VK",
        None,
        None,
    )


def test_guessing_is_stopped_even_at_the_right_code_while_a_class_is_not(settings, monkeypatch):
    settings.DARA_RATE_LIMITS = True
    monkeypatch.setattr(rate_limits.WRONG_CODES, "_period_ends", 0)
    right, wrong = f"/join/{Event().state()['code']}", "/join/222222"
    for _ in range(200):
        pupil = Visitor()
        assert [pupil.get(path).status_code for path in (wrong, wrong, right)] == [404, 404, 302]
    guesses = 0
    while Visitor().get(wrong).status_code == 404:
        guesses += 1
    assert (guesses, Visitor().get(right).status_code) == (200, 429)


def test_names_that_are_alike_are_told_apart_and_a_second_press_changes_nothing():
    event = Event()
    for name in ("Amina", "amína", "A mina", "", "", "x" * 30, "X" * 30):
        last = event.join(name)
    event.join("Another", last)
    names = [each["name"] for each in event.state()["players"]]
    assert names == [
        "Amina",
        "amína 2",
        "A mina 3",
        "Guest 1",
        "Guest 2",
        "x" * 30,
        "X" * 28 + " 2",
    ]
    assert Visitor().post(f"{event.url}/join", {"nickname": "x" * 31}).status_code == 422


def test_two_hundred_fill_it():
    event = Event()
    tournament = Tournament.objects.get()
    Entrant.objects.bulk_create(Entrant(tournament=tournament, name=n) for n in range(199))
    last = event.join("Last")
    refusal = Visitor().post(f"{event.url}/join", {"nickname": "One more"})
    assert (refusal.status_code, "takes 200 players" in refusal.text) == (409, True)
    event.join("Last", last)


def test_it_is_on_the_home_pages_of_its_host_and_players_only():
    event = Event(1)
    visitors = (event.host, *event.players.values(), Event(name="Another").host, Visitor())
    assert [event.url in each.get("/").text for each in visitors] == [True, True, False, False]
