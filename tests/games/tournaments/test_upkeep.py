from datetime import timedelta

from django.contrib.sessions.models import Session
from django.core import serializers

from games.models import Game
from games.services import removal
from games.tournaments.models import Entrant, Pairing, Tournament
from games.tournaments.services import cleanup
from tests.games.people import Visitor
from tests.games.tournaments.event import Event


def follow(link_of, visitor):
    token = link_of.post("/devices/link").text.partition("/continue#")[2][:40]
    return visitor.post("/continue", {"token": token}).status_code


def after_a_round(players=4):
    event = Event(players)
    event.start()
    event.finish_round()
    return event


def test_hosting_and_a_place_follow_the_private_link_into_a_browser_with_games_of_its_own():
    event, laptop, phone = after_a_round(), Visitor(), Visitor()
    entrant, player = next(iter(event.players.items()))
    for each in (laptop, phone):
        each.new_game("local")
    assert [follow(laptop, event.host), follow(phone, player)] == [302, 302]
    assert event.act("next-round", laptop) == 200
    assert event.id_of(phone) == entrant
    assert phone.state(event.game_of(phone))["you"]


def test_of_two_entrants_who_become_one_a_single_place_goes_on():
    event = after_a_round()
    before = event.check_sums()
    first, second = (event.players[board["black"]] for board in event.boards())
    assert follow(first, second) == 302
    assert event.id_of(first) == event.id_of(second)
    assert event.check_sums() == before
    event.start()
    assert len(event.paired()) == 3


def test_forget_me_after_two_entrants_became_one_takes_both_names():
    event = after_a_round()
    ids = [board["black"] for board in event.boards()]
    first, second = (event.players[each] for each in ids)
    follow(first, second)
    first.post("/devices/forget")
    assert [event.row(each)["name"].split()[0] for each in ids] == ["Guest", "Guest"]


def test_two_who_are_playing_each_other_are_not_merged():
    event = Event(2)
    _, black, white = event.start()
    assert follow(black, white) == 409
    assert [each["standing"] for each in event.state()["players"]] == ["in", "in"]


def test_forget_me_takes_the_name_and_leaves_the_others_their_points():
    event = after_a_round(6)
    _, black, white = event.start()
    entrant = event.id_of(black)
    event.act("rename", player=entrant, nickname="Hauwa")
    black.post("/devices/forget")
    stored = [row for kind in (Entrant, Game) for row in kind.objects.all()]
    assert "Hauwa" not in serializers.serialize("json", stored)
    points = event.check_sums()
    assert (points[entrant], points[event.id_of(white)]) == (1, 2)
    white.post("/devices/forget")  # With which their game goes.
    assert event.check_sums() == points
    event.finish_round()
    event.start()
    assert entrant not in event.paired()


def test_without_its_host_it_ends_with_the_round_and_goes_with_its_last_player():
    event = Event(2, rounds=3)
    _, black, white = event.start()
    event.host.post("/devices/forget")
    assert event.state()["status"] == "playing"
    event.finish_round()
    assert event.state()["status"] == "finished"
    for each in (black, white):
        assert Tournament.objects.exists()
        each.post("/devices/forget")
    assert not any(kind.objects.exists() for kind in (Tournament, Entrant, Pairing, Game))


def test_pruning_players_and_games_leaves_the_standings_whole(time):
    event, unstarted = after_a_round(), Event(1)
    before = event.check_sums()
    time.skips(40 * 24 * 3600)
    assert cleanup.prune_unstarted(timedelta(30)) == 1
    assert Visitor().get(unstarted.url).status_code == 404
    assert removal.prune_games(timedelta(30)) == 2
    Session.objects.all().delete()
    assert removal.prune_players() == 7
    assert event.check_sums() == before
    assert "P1" in Visitor().get(f"{event.url}/table").text
    time.skips(40 * 24 * 3600)
    assert cleanup.prune_played(timedelta(30)) == 1


def test_an_operator_can_take_down_a_nickname_or_the_tournament():
    event = Event(2)
    game, black, _ = event.start()
    assert cleanup.remove_nickname("P1") == 1
    assert "P1" not in [each["name"] for each in event.state()["players"]]
    assert cleanup.remove_tournament(event.state()["id"])
    assert (black.state(game)["tournament"], black.get(event.url).status_code) == (None, 404)


def test_an_unstarted_tournament_is_kept_while_its_host_or_a_player_looks_at_it(time):
    hosted, entered, abandoned = events = [Event(1) for _ in range(3)]
    time.skips(31 * 24 * 3600)
    hosted.host.get(hosted.url)
    next(iter(entered.players.values())).get(entered.url)
    Visitor().get(abandoned.url)
    noted = list(Tournament.objects.values_list("updated_at"))
    time.skips(60)
    hosted.host.get(hosted.url)
    assert list(Tournament.objects.values_list("updated_at")) == noted
    assert cleanup.prune_unstarted(timedelta(30)) == 1
    assert [Visitor().get(event.url).status_code for event in events] == [200, 200, 404]


def test_a_tournament_is_deleted_in_steps_between_which_its_pages_still_open(monkeypatch):
    event, left = after_a_round(), []
    event.start()

    def looking_between(steps):
        for step in steps:
            left.append(Pairing.objects.count())
            for path in ("", "/table", "/screen", "/state.json"):
                assert event.players[min(event.players)].get(event.url + path).status_code == 200
            yield step

    monkeypatch.setattr(cleanup, "_BATCH", 1)
    monkeypatch.setattr(cleanup, "paced", looking_between)
    assert cleanup.remove_tournament(event.state()["id"])
    assert left == [4, 4, 3, 2, 1]
    assert list(Game.objects.values_list("tournament", flat=True)) == [""] * 4
