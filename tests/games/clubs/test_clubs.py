from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core import serializers
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.clubs import cleanup, models, services
from games.clubs.models import Club
from games.models import Game, Player
from games.services import removal
from games.tournaments.models import Tournament
from games.tournaments.services import cleanup as tournaments
from tests.games.people import Visitor, take_turns
from tests.games.tournaments.event import Event
from tests.games.tournaments.test_right_results import lower_id_wins
from tests.games.tournaments.test_rounds import sweep
from tests.games.tournaments.test_upkeep import follow


class Class:
    def __init__(self, roster="Amina\nHalima\nMusa\nSani"):
        self.teacher = Visitor()
        self.url = self.teacher.post("/c/new", {"name": "5B", "roster": roster}).url
        self.id = self.url.removeprefix("/c/")
        self.ids = {each["name"]: each["id"] for each in self.state()["members"]}

    def state(self, query=""):
        return Visitor().get(f"{self.url}/state.json{query}").json()

    def table(self, query=""):
        members = self.state(query)["members"]
        return {
            each["name"]: (each["points"], each["played"], each["attended"]) for each in members
        }

    def act(self, action, by=None, **fields):
        return (
            (by or self.teacher).post(f"{self.url}/act", {"action": action, **fields}).status_code
        )

    def meet(self, *names, **fields):
        meeting = Event.__new__(Event)
        meeting.host, meeting.players = self.teacher, {}
        fields |= {"club": self.id, "member": [self.ids[name] for name in names]}
        meeting.url = self.teacher.post("/t/new", {"system": "round-robin", **fields}).url
        return meeting

    def tap(self, meeting, phone, name):
        return phone.post(f"{meeting.url}/join", {"member": self.ids[name]}).status_code

    def after_an_online_game(self):
        """Amina beats Halima."""
        meeting, phones = self.meet(), (Visitor(), Visitor())
        for phone, name in zip(phones, ("Amina", "Halima"), strict=True):
            self.tap(meeting, phone, name)
        meeting.act("next-round")
        game = meeting.game_of(phones[0])
        take_turns(game, *phones, "c3", "d3")
        phones[1].act(game, "resign")
        meeting.state()
        return meeting, game, phones

    def invite(self):
        self.act("invite")
        return f"{self.url}/teach?token={Club.objects.get(pk=self.id).invitation}"


def everything_stored():
    kinds = (kind for kind in apps.get_models() if kind is not Session)
    return serializers.serialize("json", [row for kind in kinds for row in kind.objects.all()])


def test_the_table_adds_up_a_term_follows_corrections_and_is_kept_after_it():
    club = Class()
    meetings = [club.meet("Amina", "Halima", "Musa"), club.meet("Amina", "Musa")]
    for meeting in meetings:
        meeting.play_on(lower_id_wins)
    assert club.table() == {
        "Amina": (3, 3, 2),
        "Halima": (1, 2, 1),
        "Musa": (0, 3, 2),
        "Sani": (0, 0, 0),
    }
    assert [each["rank"] for each in club.state()["members"]] == [1, 2, 3, 3]
    assert club.state()["meetings"] == [each.state()["id"] for each in meetings]
    meetings[1].act("result", game=meetings[1].boards()[0]["game"], result="draw")
    assert "1,Amina,2.5,3,2" in Visitor().get(f"{club.url}/results.csv").text
    assert [club.act("new-term", term=1) for _ in range(2)] == [302, 409]
    assert (set(club.table().values()), club.state()["meetings"]) == ({(0, 0, 0)}, [])
    assert club.table("?term=1") == {"Amina": (2.5, 3, 2), "Halima": (1, 2, 1), "Musa": (0.5, 3, 2)}
    assert Visitor().get(f"{club.url}?term=3").status_code == 404


def test_a_phone_is_one_member_at_a_time_and_keeps_its_own_games():
    club, phone, other = Class(), Visitor(), Visitor()
    own, meeting = phone.new_game("local"), club.meet("Amina", "Musa", "Halima", "Sani")
    assert [club.tap(meeting, each, "Amina") for each in (phone, phone, other)] == [302, 302, 409]
    assert other.post(f"{meeting.url}/join", {"nickname": "Rude"}).status_code == 422
    assert other.post(f"{meeting.url}/join", {"member": Class().ids["Sani"]}).status_code == 422
    assert Player.objects.count() == 3  # Two teachers and one phone.
    club.tap(meeting, other, "Sani")
    meeting.act("next-round")
    assert [each["table"] for each in meeting.boards()] == [None, 2]
    assert club.tap(meeting, phone, "Halima") == 409
    meeting.decide_round()
    assert club.tap(meeting, phone, "Halima") == 302
    phones = {each["name"] for each in meeting.state()["players"] if each["phone"]}
    assert (phones, phone.state(own)["you"]) == ({"Halima", "Sani"}, "both")


def test_the_teacher_undoes_a_wrong_tap_even_after_the_game_has_begun():
    club, wrong, right = Class(), Visitor(), Visitor()
    meeting = club.meet()
    club.tap(meeting, wrong, "Sani")
    meeting.act("release", player=meeting.id_of(wrong))
    assert meeting.state()["players"] == []
    club.tap(meeting, wrong, "Amina")
    club.tap(meeting, musa := Visitor(), "Musa")
    meeting.act("next-round")
    game = meeting.game_of(wrong)
    take_turns(game, wrong, musa, "c3", "d3")
    assert meeting.act("release", player=meeting.id_of(wrong)) == 200
    club.tap(meeting, right, "Amina")
    assert [each.state(game)["you"] for each in (wrong, right)] == [None, "black"]


def test_the_same_code_leads_to_each_newest_meeting_and_nowhere_in_between():
    club = Class()
    code = club.meet().state()["code"]
    second = club.meet(system="swiss")
    assert Visitor().get(f"/join/{code}").url == second.url
    assert second.url in Visitor().get(club.url).text
    second.act("finish")
    assert Visitor().get(f"/join/{code}").status_code == 404
    assert (second.act("add-round"), second.state()["code"]) == (200, code)


def test_only_teachers_run_it_and_an_invitation_works_once():
    club, second, third = Class(), Visitor(), Visitor()
    meeting = club.meet("Amina", "Musa")
    second.new_game("local")
    assert {club.act(a, second) for a in ("add", "delete", "invite", "delete-member")} == {403}
    assert second.post("/t/new", {"name": "x", "club": club.id}).status_code == 403
    assert (meeting.state(second)["host"], second.get(f"{club.url}/manage").url) == (
        False,
        club.url,
    )
    cancelled = club.invite()
    assert (club.act("uninvite"), second.post(cancelled).status_code) == (302, 403)
    link = club.invite()
    assert second.get(link).status_code == 200
    assert [each.post(link).status_code for each in (second, second, third)] == [302, 302, 403]
    assert third.post(f"{club.url}/teach?token=").status_code == 403
    assert meeting.state(second)["host"] and club.url in second.get("/").text
    first, later = models.Teacher.objects.values_list("pk", flat=True)
    assert [club.act("remove-teacher", second, teacher=each) for each in (first, later)] == [
        302,
        409,
    ]
    assert [meeting.act("next-round", by) for by in (club.teacher, second)] == [403, 200]


def test_members_are_added_renamed_merged_and_deleted():
    club = Class()
    meeting, game, (amina, _) = club.after_an_online_game()
    assert [club.act("add", roster="amina\nLadi\nLadi") for _ in range(2)] == [302, 302]
    assert list(club.table()) == ["Amina", "Halima", "Ladi", "Ladi 2", "Musa", "Sani"]
    assert f"/g/{game}/review" in Visitor().get(f"{club.url}/members/{club.ids['Amina']}").text
    renames = [
        club.act("rename-member", member=club.ids["Amina"], nickname=n) for n in ("MUSA", "=Aisha")
    ]
    assert renames == [409, 302] and "Amina" not in everything_stored()
    assert "'=Aisha" in Visitor().get(f"{club.url}/results.csv").text
    club.meet("Musa", "Sani").play_on()
    assert club.act("merge", member=club.ids["Musa"], into=club.ids["Amina"]) == 302
    assert club.table()["=Aisha"] == (2, 2, 2)
    assert club.act("delete-member", member=club.ids["Halima"]) == 302
    assert "Halima" not in everything_stored() and "Musa" not in everything_stored()
    assert (club.table()["=Aisha"], amina.state(game)["result"]) == ((2, 2, 2), "black")
    meeting.check_sums()


def test_a_name_that_the_teacher_types_in_a_meeting_joins_the_roster():
    club = Class()
    meeting = club.meet()
    assert (
        meeting.act("add", roster="Ladi\nmusa")
        == meeting.act("add", member=club.ids["Sani"])
        == 200
    )
    assert sorted(each["name"] for each in meeting.state()["players"]) == ["Ladi", "Musa", "Sani"]
    assert len(club.table()) == 5


def test_a_plain_tournament_and_its_sequel_become_a_clubs_meetings():
    event = Event(2)
    event.play_on(lower_id_wins)
    first = event.state()["id"]
    assert f"/c/new?tournament={first}" in event.host.get(event.url).text
    event.act("again")
    assert "P1\nP2" in event.host.get(f"/c/new?tournament={first}").text
    form = {"name": "5B", "roster": "P1\nP2\nP3", "tournament": first}
    assert (Visitor().post("/c/new", form).status_code, Club.objects.count()) == (403, 0)
    [url] = {event.host.post("/c/new", form).url for _ in range(2)}
    state = event.host.get(f"{url}/state.json").json()
    assert [each["points"] for each in state["members"]] == [1, 0, 0]
    assert state["meetings"] == [first, event.state()["sequel"]]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": ""}, "a name"),
        ({"roster": "Amina\n" + "x" * 31}, "more than 30 characters"),
        ({"roster": "Amina\n" * 201}, "200 members"),
    ],
)
def test_a_bad_form_names_the_cause_and_keeps_the_list(fields, cause):
    response = Visitor().post("/c/new", {"name": "5B", "roster": "Amina", **fields})
    assert (response.status_code, cause in response.text, "Amina" in response.text) == (
        422,
        True,
        True,
    )
    assert not (Club.objects.exists() or Player.objects.exists())


def test_a_term_has_a_limit(monkeypatch):
    monkeypatch.setattr(services, "MAX_MEETINGS", 1)
    club = Class()
    assert [club.teacher.post("/t/new", {"club": club.id}).status_code for _ in range(2)] == [
        302,
        409,
    ]


def test_its_pages_are_kept_from_search_engines_and_their_queries_do_not_grow():
    counts = []
    for members, meetings in ((2, 1), (12, 4)):
        club = Class("\n".join(f"Pupil {n}" for n in range(members)))
        for _ in range(meetings):
            club.meet(*club.ids).play_on(rounds=1)
        member = f"/members/{club.ids['Pupil 0']}"
        with CaptureQueriesContext(connection) as queries:
            for path in ("", "/state.json", "/results.csv", "/screen", "/manage", member):
                assert club.teacher.get(club.url + path)["X-Robots-Tag"] == "noindex"
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize("how", ["button", "forget", "operator"])
def test_a_club_is_deleted_whole(how):
    club = Class()
    meeting, _, (phone, _) = club.after_an_online_game()
    club.meet("Musa", "Sani").act("next-round")
    own = phone.new_game("local")
    if how == "button":
        assert club.act("delete") == 200
    elif how == "forget":
        assert "no other teacher is deleted" in club.teacher.get("/devices").text
        club.teacher.post("/devices/forget")
    else:
        assert cleanup.delete_club(club.id)
    assert not any(name in everything_stored() for name in (*club.ids, '"5B"'))
    assert [phone.get(url).status_code for url in (club.url, meeting.url)] == [404, 404]
    assert list(Game.objects.values_list("pk", flat=True)) == [own]


def test_forgetting_or_merging_phones_and_one_of_two_teachers_changes_no_table():
    club, second, laptop = Class(), Visitor(), Visitor()
    _, _, (amina, halima) = club.after_an_online_game()
    before, meeting = club.table(), club.meet("Amina", "Halima")
    second.post(club.invite())
    laptop.new_game("local")
    assert [follow(amina, halima), follow(laptop, second)] == [302, 302]
    for each in (amina, club.teacher):
        each.post("/devices/forget")
    assert club.table() == before
    assert meeting.act("next-round", laptop) == 200


def test_prune_keeps_an_active_clubs_results_and_deletes_an_idle_or_orphaned_one(time):
    club, idle, month = Class(), Class(), timedelta(30)
    club.after_an_online_game()
    before = club.table()
    time.skips(40 * 24 * 3600)
    club.meet()
    assert (removal.prune_games(month), tournaments.prune_played(month)) == (1, 0)
    assert (cleanup.prune(month), Visitor().get(idle.url).status_code) == (1, 404)
    assert club.table() == before
    assert (cleanup.remove_nickname("Amina"), next(iter(club.table()))) == (1, "Guest 1")
    Session.objects.all().delete()
    time.skips(2 * 3600)
    removal.prune_players()
    assert not (Club.objects.exists() or Tournament.objects.exists())


def test_a_wrong_tap_enters_nobody_and_costs_nobody_a_game(time):
    club, phone, musa = Class(), Visitor(), Visitor()
    meeting = club.meet("Amina", "Musa")
    for each, name in ((phone, "Halima"), (phone, "Amina"), (musa, "Musa")):
        club.tap(meeting, each, name)
    assert [each["name"] for each in meeting.state()["players"]] == ["Amina", "Musa"]
    meeting.act("next-round")
    phone.play(game := meeting.game_of(phone), "c3")
    meeting.act("release", player=meeting.id_of(phone))
    time.skips(600)
    sweep()
    assert (meeting.boards()[0]["table"], meeting.boards()[0]["result"]) == (1, None)
    assert (meeting.act("one-device", musa, game=game), musa.state(game)["moves"]) == (200, [])


def test_the_link_and_the_projector_lead_to_each_weeks_meeting():
    club = Class()
    link, first = f"{club.url}/meeting", club.meet(name="Week one")
    assert f'href="{link}/screen"' in club.teacher.get(first.url).text
    assert club.id not in Visitor().get(first.url).text + Visitor().get(f"{first.url}/screen").text
    first.act("finish")
    assert Visitor().get(link).url == club.url
    assert club.meet(name="Week two").url == Visitor().get(link).url
    assert "Week two" in Visitor().get(f"{link}/screen/news").text


def test_the_form_takes_over_a_meeting_that_has_not_begun_and_can_finish_one_that_has():
    club = Class()
    first = club.meet("Amina", "Musa", today=1)
    club.tap(first, Visitor(), "Sani")
    assert club.meet("Amina", today=1, system="swiss").url == first.url
    state = first.state()
    assert (state["system"], [each["name"] for each in state["players"]]) == (
        "swiss",
        ["Amina", "Sani"],
    )
    first.act("next-round")
    assert club.meet(today=1, finish=state["id"]).url != first.url
    assert first.state()["status"] == "finished"


def test_deleting_or_merging_a_member_takes_no_points_and_pairs_nobody_twice():
    club = Class()
    meeting = club.meet(*club.ids)
    meeting.play_on(lower_id_wins, rounds=1)
    before = club.table()
    club.act("delete-member", member=club.ids["Sani"])
    assert club.table() == {name: row for name, row in before.items() if name != "Sani"}
    meeting.act("finish")
    club.act("merge", member=club.ids["Musa"], into=club.ids["Amina"])
    meeting.act("add-round")
    meeting.act("next-round")
    assert len(meeting.paired()) == 2


def test_names_that_are_retyped_for_a_new_club_keep_their_points():
    event = Event(2)
    event.play_on(lower_id_wins)
    form = {"name": "5B", "roster": "Amina Bello\nP2", "tournament": event.state()["id"]}
    members = event.host.get(event.host.post("/c/new", form).url + "/state.json").json()["members"]
    assert {each["name"]: each["points"] for each in members} == {
        "P1": 1,
        "Amina Bello": 0,
        "P2": 0,
    }
