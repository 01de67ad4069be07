"""Bulk work on games, in transactions short enough not to delay anyone's move."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from django.db import connection, models
from django.db.models import QuerySet

from games.models import Game
from games.signals import games_deleting

T = TypeVar("T")
_MOVES = 3000
_MOVES_PER_GAME = 40  # What a game's own rows cost, counted in moves.
# SQLite does not queue writers: a blocked one retries up to 0.1 s later, so it needs a pause.
_LONGEST_PAUSE = 0.5


def in_batches(games: QuerySet[Game]) -> Iterator[QuerySet[Game]]:
    """Split games into paced batches. Each keeps the filter, which applies again under its lock."""
    batches: list[list[str]] = []
    weight = _MOVES
    for game_id, ply in games.order_by("pk").values_list("pk", "ply").iterator():
        if (weight := weight + ply + _MOVES_PER_GAME) > _MOVES:
            batches.append([])
            weight = ply + _MOVES_PER_GAME
        batches[-1].append(game_id)
    return (games.filter(pk__in=batch) for batch in paced(batches))


def delete_games(games: QuerySet[Game]) -> None:
    """Delete games and every app's rows for them, without loading the games."""
    games_deleting.send(Game, games=games)
    ids = games.values("pk")
    for relation in Game._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ForeignObjectRel):
            name = relation.field.name
            related = relation.field.model._base_manager.filter(**{f"{name}__in": ids})
            if relation.on_delete is models.SET_NULL:
                related.update(**{name: None})
            else:
                related.delete()
    query, values = ids.query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {Game._meta.db_table} WHERE id IN ({query})", values)


def paced(steps: Iterable[T]) -> Iterator[T]:
    """Yield each step, then sleep for as long as it took, unless a transaction is open."""
    took = 0.0
    for step in steps:
        if took and not connection.in_atomic_block:
            time.sleep(min(took, _LONGEST_PAUSE))
        began = time.monotonic()
        yield step
        took = time.monotonic() - began
