"""A device is told what was deleted on purpose, and sends back what a restore has lost."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Device, Game, Player
from games.offline import removals
from games.offline.models import Removal
from games.players import visitors
from games.services import devices, removal
from tests.games.offline.test_receiving import lines, on_one_device, played, send
from tests.games.people import Visitor, friends
from tests.random_games import won_by_black

LOST = "A" * 12


def ask(me, *held, **fields):
    return me.get("/offline/games", {"held": " ".join(f"{game}.0" for game in held), **fields})


def linked_to(me):
    other = Visitor()
    token = me.post("/devices/link").context["flash"].token
    other.post("/continue", {"token": token})
    return other


@pytest.mark.parametrize(
    "remove",
    [
        lambda me, game: me.post(f"/games/{game}/remove"),
        lambda me, game: me.post("/devices/forget"),
        lambda me, game: removal.remove_game(game),
        lambda me, game: removal.prune_games(timedelta(days=-1)),
    ],
    ids=["the bin", "forget me", "dara remove", "dara prune"],
)
def test_a_removed_game_is_told_from_one_that_the_site_never_held(remove):
    me = Visitor()
    game = me.new_game("local")
    remove(me, game)
    answer = ask(me, game, LOST).json()
    assert (answer["copies"], answer["missing"]) == ({game: None}, [LOST])
    assert game not in str(list(Removal.objects.values()))


@pytest.mark.parametrize(("level", "rung"), [("apprentice", 1), ("champion", 5)])
def test_a_lost_game_comes_back_under_its_own_id_once_its_level_is_open(level, rung):
    me, game = Visitor(), played("c3 d3", id=LOST, opponent=level)
    assert (send(me, game)["status"], Player.objects.exists()) == (403, False)
    send(me, played("a1"))
    assert send(me, game)["status"] == 403
    Player.objects.update(unlocked=rung)
    answers = [send(me, game) for _twice in range(2)]
    assert [(each["copy"]["id"], each["forked"]) for each in answers] == [(LOST, False)] * 2
    assert lines() == ["a1", "c3 d3"]


def test_a_sent_game_cannot_take_the_address_of_a_removed_game_between_friends():
    game, black, _white = friends()
    removal.remove_game(game)
    assert send(black, on_one_device("c3", id=game))["copy"]["id"] != game
    assert black.get(f"/g/{game}").status_code == 404


def test_a_device_that_has_been_to_another_database_can_still_compare_its_games():
    me = Visitor()
    assert send(me, on_one_device("c3", id=LOST, undone=6))["copy"]["version"] == 7
    game = me.new_game("local")
    assert ask(me, game, device=ask(me).json()["device"]).json()["copies"] == {}
    assert ask(me, game, device="another").json()["copies"].keys() == {game}


def test_a_lost_match_keeps_its_score_and_its_players():
    match = send(Visitor(), on_one_device("c3", id=LOST, match="3 2,1 2,1"))["copy"]["match"]
    assert (match["names"], match["points"]) == (["Player 2", "Player 1"], ["2/3", "1/3"])


def test_a_removed_game_that_was_won_on_a_device_is_kept_as_a_new_one():
    me = Visitor()
    game = me.new_game("novice", colour="black")
    me.post(f"/games/{game}/remove")
    won = played(" ".join(won_by_black()), id=game)
    answers = [send(me, won) for _twice in range(2)]
    assert answers[0] == answers[1]
    assert (answers[0]["copy"]["result"], answers[0]["forked"]) == ("black", False)
    assert (Game.objects.get().id != game, Player.objects.get().unlocked) == (True, 1)


@pytest.mark.parametrize("has_a_mark", [True, False], ids=["marked", "from the last release"])
def test_a_forgotten_device_is_told_so_and_stores_nothing(has_a_mark):
    me = Visitor()
    me.new_game("local")
    other = linked_to(me)
    query = f"?device={ask(other).json()['device']}" * has_a_mark
    me.post("/devices/forget")
    body = {"games": [played("c3")]}
    sent = other.post(f"/offline/games{query}", body, content_type="application/json")
    assert (other.get(f"/offline/games{query}").status_code, sent.status_code) == (410, 410)
    assert not Player.objects.exists()
    assert ask(other, device="").status_code == 200  # It has emptied itself.


def test_a_forgotten_device_is_known_after_it_has_become_a_new_player():
    me = Visitor()
    me.new_game("local")
    other = linked_to(me)
    mark = ask(other).json()["device"]
    me.post("/devices/forget")
    other.new_game("local")
    assert ask(other, device=mark).status_code == 410


def test_a_forget_me_that_was_cut_short_does_not_empty_a_device_at_every_contact():
    me = Visitor()
    me.new_game("local")
    mark, device = ask(me).json()["device"], Device.objects.get()
    devices.start_forgetting(visitors.Visitor(device_id=device.pk, player_id=device.player_id))
    assert ask(me, device=mark).status_code == 200


def test_a_device_that_is_only_signed_out_or_unknown_is_not_forgotten():
    me = Visitor()
    me.new_game("local")
    other = linked_to(me)
    mark = ask(other).json()["device"]
    me.post("/devices/revoke")
    assert "device" not in ask(other, device=mark).json()
    statuses = [ask(other, **each).status_code for each in ({}, {"device": mark}, {"device": "1"})]
    assert statuses == [200, 200, 200]


def test_a_device_that_was_forgotten_before_removals_were_recorded_sends_nothing_back():
    me = Visitor()
    game = me.new_game("local")
    other = linked_to(me)
    me.post("/devices/forget")
    Removal.objects.all().delete()
    answer = ask(other, game).json()
    assert (answer["copies"], answer["missing"]) == ({game: None}, [])
    assert ask(Visitor(), game).json()["missing"] == [game]


def test_records_are_pruned_after_400_days():
    today = timezone.now().date()
    Removal.objects.bulk_create(
        Removal(str(age), today - timedelta(age)) for age in range(400, 2500)
    )
    removals.prune()
    assert Removal.objects.get().key == "400"
