"""During an upgrade, two releases share one database and one channel layer."""

import asyncio
import json

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from engine.lanes import Lane
from games.commands import jobs
from games.commands.queue import owe
from games.live.hub import Hub
from games.models import Game, Job
from games.storage import rows
from games.storage.snapshot import Snapshot
from tests.games.people import friends, take_turns

FIRST_RELEASE = [
    ("games", "0003_colour_and_link"),
    ("learn", "0001_initial"),
    ("study", "0001_initial"),
]


@pytest.fixture(scope="module")
def released_models():
    return MigrationLoader(None).project_state(FIRST_RELEASE).apps


@pytest.fixture
def snapshot():
    game, black, white = friends(clock="5+3")
    take_turns(game, black, white, "c3", "d3")
    return Snapshot.load(game)


def columns(game):
    return {column: getattr(game, column) for column in rows.GAME_COLUMNS}


def test_the_first_release_can_still_insert_into_each_of_its_tables(released_models):
    with connection.cursor() as cursor:
        for model in released_models.get_models():
            known = {field.column for field in model._meta.fields}
            table = connection.introspection.get_table_description(cursor, model._meta.db_table)
            needed = {each.name for each in table if not each.null_ok and each.default is None}
            assert needed <= known <= {each.name for each in table}, model


def test_the_first_release_is_sent_exactly_the_columns_that_it_knows(snapshot, released_models):
    fields, _, _ = json.loads(snapshot.encode()["snapshot"])
    known = released_models.get_model("games.Game")._meta.fields
    assert set(fields) == {field.attname for field in known}


def test_a_column_from_a_newer_release_is_ignored(snapshot):
    message = snapshot.encode()
    message["added"] = json.dumps({**json.loads(message["added"]), "not_yet_invented": 1})
    assert snapshot.game.flag_at
    assert columns(Snapshot.decode(message).game) == columns(snapshot.game)


def test_a_change_that_lacks_a_column_is_read_from_the_database(snapshot):
    class Page:
        revision = 0

    hub, message = Hub(), snapshot.encode()
    room = hub.enter(Page(), snapshot.game)
    room.check_at = float("inf")
    fields, *rest = json.loads(message["snapshot"])
    del fields["hint"]
    message |= {"snapshot": json.dumps([fields, *rest]), "id": snapshot.game.id, "revision": 9}
    asyncio.run(hub.hear({"type": "not.yet.invented"}))
    asyncio.run(hub.hear({"type": "game.changed", **message}))
    assert room.check_at == 0


def test_a_kind_of_job_from_a_newer_release_is_left_for_it(snapshot):
    owe("invented", Game.objects.get(), Lane.QUICK)
    assert jobs.lease_next(Lane.QUICK) is None
    assert Job.objects.get().attempts == 0
