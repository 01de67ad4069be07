"""`changing` for any number of games between people, in two queries. It plays no moves."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Game
from games.services.change import Change, tell_listeners
from games.storage import broadcast, rows, steady_time


@contextmanager
def changing_all(games: QuerySet[Game]) -> Iterator[list[Change]]:
    """A game that was already over keeps its date, and so its place in its players' lists."""
    with transaction.atomic(savepoint=False):
        locked = list(games.order_by("pk").select_for_update(no_key=True))
        before = [
            {column: getattr(game, column) for column in rows.GAME_COLUMNS} for game in locked
        ]
        changes = [Change(game, steady_time.now(), kept=game.ply) for game in locked]
        yield changes
        edited: set[str] = set()
        for game, was in zip(locked, before, strict=True):
            game.revision += 1
            if not was["result"]:
                game.updated_at = timezone.now()
            edited.update(column for column in was if getattr(game, column) != was[column])
        if locked:
            rows.update_games(locked, sorted(edited))
        for change, was in zip(changes, before, strict=True):
            tell_listeners(change, was_waiting=was["waiting"], was_over=bool(was["result"]))
            broadcast.game_changed(change.snapshot())
