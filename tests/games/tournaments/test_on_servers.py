"""Races and a kill, with two webs on PostgreSQL, and with one on SQLite."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from copy import copy
from functools import partial

import psycopg
import pytest

from tests.games.services.test_races import together
from tests.harness import services
from tests.harness.client import Person
from tests.harness.processes import Site, run_dara
from tests.harness.waiting import wait_for

pytestmark = pytest.mark.slow


class Servers:
    def __init__(self, webs, settings):
        self.webs, self.settings = webs, settings

    def sql(self, statement):
        if url := self.settings.get("DATABASE_URL"):
            database = psycopg.connect(url, autocommit=True)
        else:
            [path] = (self.webs[0].folder / "data").glob("*.sqlite3")
            database = sqlite3.connect(path, isolation_level=None, timeout=30)
        with closing(database):
            cursor = database.execute(statement)
            return cursor.fetchall() if cursor.description else None


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def servers(request, tmp_path_factory):
    folder, settings = tmp_path_factory.mktemp("tournaments"), {"DARA_RATE_LIMITS": "0"}
    with ExitStack() as stack:
        if is_full := request.param == "postgresql":
            settings["REDIS_URL"] = stack.enter_context(services.redis(folder)).url
            settings["DATABASE_URL"] = stack.enter_context(services.postgresql(folder)).url
            assert run_dara(folder, "migrate", **settings).returncode == 0
        webs = [stack.enter_context(Site(folder, **settings)) for _ in range(1 + is_full)]
        yield Servers(webs, settings)
        assert all("Traceback" not in web.output() for web in webs)


class Room:
    def __init__(self, servers, players, **fields):
        self.servers, self.host = servers, Person(servers.webs[0])
        self.id = self.host.post("/t/new", name="Club", **fields).url.rpartition("/")[2]
        self.players = {}
        for _ in range(players):
            player = Person(servers.webs[-1])
            player.post(f"/t/{self.id}/join")
            self.players[self.state(player)["you"]["player"]] = player

    def state(self, person=None):
        return json.loads((person or self.host).get(f"/t/{self.id}/state.json").text)

    def act(self, action, web=0, **fields):
        host = copy(self.host)
        host.url = self.servers.webs[web].url
        return host.post(f"/t/{self.id}/act", action=action, **fields).status

    def games(self):
        return self.servers.sql(f"SELECT count(*) FROM games_game WHERE tournament = '{self.id}'")[
            0
        ][0]


def test_presses_at_once_start_one_round_and_a_result_never_beats_a_correction(servers):
    room = Room(servers, 8, rounds=4)
    for number in (1, 2, 3):
        presses = [partial(room.act, "next-round", web) for web in (0, -1, 0, -1)]
        assert sorted(together(*presses)) == [200, 409, 409, 409]
        assert room.games() == 4 * number
        for board in room.state()["rounds"][-1]:
            game, black = board["game"], room.players[board["black"]]
            resigned, ruled = together(
                partial(black.act, game, "resign", version=0),
                partial(room.act, "result", game=game, result="black"),
            )
            [after] = [each for each in room.state()["rounds"][-1] if each["game"] == game]
            assert (ruled, after["result"], after["corrected"]) == (200, "black", resigned == 200)
            assert black.state(game)["result"] == ("white" if resigned == 200 else "black")
    assert sum(each["points"] for each in room.state()["players"]) == 12


def test_rounds_and_second_games_that_follow_by_themselves_come_once(servers):
    room = Room(servers, 4, games=2, pause=1)
    room.act("next-round")
    for games in (2, 4, 6, 8, 10, 12):
        wait_for(lambda games=games: room.games() >= games, "the next games")
        live = [b for b in room.state()["rounds"][-1] if b["game"] and not b["result"]]
        assert (room.games(), len(live)) == (games, 2)
        together(*(partial(room.players[b["white"]].act, b["game"], "resign") for b in live))
    assert (room.state()["status"], room.games()) == ("finished", 12)


@pytest.mark.parametrize("attempt", range(3))
def test_a_player_who_is_forgotten_as_a_round_starts_is_left_in_no_live_game(servers, attempt):
    room = Room(servers, 4)
    entrant, leaving = next(iter(room.players.items()))
    started, forgotten = together(
        partial(room.act, "next-round"), partial(leaving.post, "/devices/forget")
    )
    assert (started, forgotten.status) == (200, 200)
    for board in room.state()["rounds"][0]:
        assert board["result"] or entrant not in (board["black"], board["white"])


def test_a_kill_between_the_games_and_their_pairings_leaves_no_round(servers):
    room, web = Room(servers, 6), servers.webs[0]
    # The pairings are written last, and this trigger holds the transaction there.
    if "DATABASE_URL" in servers.settings:
        servers.sql(
            "CREATE FUNCTION stall() RETURNS trigger "
            "AS 'BEGIN PERFORM pg_sleep(2); RETURN NULL; END' LANGUAGE plpgsql"
        )
        stall, undo = "EXECUTE FUNCTION stall()", "DROP FUNCTION stall CASCADE"

        def is_stalled():
            return servers.sql("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'")
    else:
        endless = (
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"
        )
        stall, undo = f"BEGIN SELECT ({endless}); END", "DROP TRIGGER stall"

        def is_stalled():  # The heartbeat cannot be written meanwhile.
            late = "SELECT 1 FROM games_pulse WHERE beat_at < datetime('now', '-3 seconds')"
            return servers.sql(late)

    servers.sql(f"CREATE TRIGGER stall BEFORE INSERT ON tournaments_pairing {stall}")
    with ThreadPoolExecutor(1) as thread:
        press = thread.submit(room.act, "next-round")
        wait_for(is_stalled, "the round to be half made")
        web.stop()
        assert isinstance(press.exception(), OSError)
    servers.sql(undo)
    web.start()
    assert (room.state()["status"], room.state()["rounds"], room.games()) == ("open", [], 0)
    assert (room.act("next-round"), room.games()) == (200, 3)


def test_a_backup_holds_a_tournament_in_mid_round(servers, tmp_path):
    room = Room(servers, 3, games=2, clock="")
    room.act("next-round")
    room.act("result", game=room.state()["rounds"][0][0]["game"], result="draw")
    before, file = room.state(), tmp_path / "site.dara"
    assert run_dara(servers.webs[0].folder, "backup", file, **servers.settings).returncode == 0
    assert run_dara(tmp_path, "restore", file).returncode == 0
    with Site(tmp_path) as restored:
        room.servers, room.host.url = Servers([restored], {}), restored.url
        assert room.state() == before
        assert room.act("result", game=before["rounds"][0][1]["game"], result="black") == 200
        assert (room.act("next-round"), len(room.state()["rounds"])) == (200, 2)


def test_of_many_phones_that_tap_one_name_one_gets_it_and_a_backup_keeps_the_club(
    servers, tmp_path
):
    teacher = Person(servers.webs[0])
    club = "/c/" + teacher.post("/c/new", name="5B", roster="Amina\nMusa").url.rpartition("/")[2]
    amina, musa = (
        each["id"] for each in json.loads(teacher.get(f"{club}/state.json").text)["members"]
    )
    meeting = "/t/" + teacher.post("/t/new", club=club[3:], member=musa).url.rpartition("/")[2]
    phones = [Person(servers.webs[n % len(servers.webs)]) for n in range(6)]
    taps = together(*(partial(each.post, f"{meeting}/join", member=amina) for each in phones))
    assert sorted(each.status for each in taps) == [200] + [409] * 5
    teacher.post(f"{meeting}/act", action="next-round")
    [[board]] = json.loads(teacher.get(f"{meeting}/state.json").text)["rounds"]
    for result in ("black", "draw"):
        teacher.post(f"{meeting}/act", action="result", game=board["game"], result=result)
    table = json.loads(phones[1].get(f"{club}/state.json").text)
    assert [each["points"] for each in table["members"]] == [0.5, 0.5]

    backup = str(tmp_path / "club.dara")
    assert run_dara(servers.webs[0].folder, "backup", backup, **servers.settings).returncode == 0
    assert run_dara(tmp_path, "restore", backup).returncode == 0
    with Site(tmp_path) as restored:
        assert json.loads(Person(restored).get(f"{club}/state.json").text) == table
    assert teacher.post(f"{club}/act", action="delete").status == 200
    assert phones[1].get(meeting).status == 404


def test_a_tap_that_races_the_members_deletion_leaves_no_name_behind(servers):
    teacher, names = Person(servers.webs[0]), [f"Pupil {letter}" for letter in "ABCDEF"]
    club = "/c/" + teacher.post("/c/new", name="5B", roster="\n".join(names)).url.rpartition("/")[2]
    meeting = "/t/" + teacher.post("/t/new", club=club[3:]).url.rpartition("/")[2]
    for member in json.loads(teacher.get(f"{club}/state.json").text)["members"]:
        tap, deletion = together(
            partial(Person(servers.webs[-1]).post, f"{meeting}/join", member=member["id"]),
            partial(teacher.post, f"{club}/act", action="delete-member", member=member["id"]),
        )
        assert (tap.status in (200, 422), deletion.status) == (True, 200)
    assert json.loads(teacher.get(f"{meeting}/state.json").text)["players"] == []
