"""What keeps a large tournament cheap, shown on small ones with small limits."""

import gc
import gzip
import json
import re
import weakref

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game
from games.tournaments import state as cache
from games.tournaments.presenters import cross_table, exports, tables
from tests.games.people import Visitor, take_turns
from tests.games.tournaments.event import Event


def after_rounds(rounds, players=6):
    event = Event(players, system="round-robin")
    for _ in range(rounds):
        game, black, white = event.start()
        take_turns(game, black, white, "c3", "d3")
        event.finish_round()
    return event


def test_the_files_and_the_table_are_the_same_in_small_parts(monkeypatch):
    event, visitor = after_rounds(3), Visitor()
    Game.objects.filter(pk=event.state()["rounds"][0][0]["game"]).delete()
    state, table = event.state(visitor), visitor.get(f"{event.url}/table").text
    with CaptureQueriesContext(connection) as queries:
        records = visitor.get(f"{event.url}/games.txt").getvalue()
    assert len(queries) == 4
    assert (records.count(b"\n\n[Rules "), records.count(b"1. c3 d3\n")) == (7, 2)
    assert "?page=" not in table

    for name, most in (
        ("PAIRINGS_IN_A_CHUNK", 3),
        ("_GAMES_IN_A_CHUNK", 4),
        ("_MOVES_IN_A_CHUNK", 2),
    ):
        monkeypatch.setattr(exports, name, most)
    monkeypatch.setattr(cross_table, "MAX_CELLS", 12)
    chunks = list(visitor.get(f"{event.url}/games.txt", headers={"accept-encoding": "gzip"}))
    assert (len(chunks), gzip.decompress(b"".join(chunks))) == (4, records)
    assert json.loads(visitor.get(f"{event.url}/state.json").getvalue()) == state
    pages = [visitor.get(f"{event.url}/table?page={page}").text for page in (1, 2)]
    assert [re.findall(r">Round (\d)<", page) for page in pages] == [["1", "2"], ["3"]]
    assert re.findall(r'href="\?page=\d">(.*?)<', pages[0]) == ["1–2", "3"]
    cells = re.compile(r'<a href="/g/.*?</a>')
    assert sorted(cells.findall("".join(pages))) == sorted(cells.findall(table))


def test_a_correction_frees_the_old_edition_and_parses_only_its_own_round():
    event = after_rounds(2, players=4)
    state = event.state()
    event.host.get(event.url)
    old = cache.find_state(state["id"])
    rounds, old = old.rounds, weakref.ref(old)
    event.act("result", game=state["rounds"][0][0]["game"], result="draw")
    new = cache.find_state(state["id"])
    gc.collect()
    assert old() is None
    assert [a is b for a, b in zip(rounds, new.rounds, strict=True)] == [False, True]
    event.check_sums()


def test_only_so_many_pairings_are_cached(monkeypatch):
    monkeypatch.setattr(cache, "MAX_CACHED_PAIRINGS", 2)
    monkeypatch.setattr(cache, "_cached", {})
    ids = [after_rounds(1, players=2).state()["id"] for _ in range(3)]
    assert list(cache._cached) == ids[1:]


def test_a_large_tiebreak_keeps_its_decimals():
    assert [tables.figure(each) for each in (43617.25, 3.0)] == ["43617.25", "3"]
