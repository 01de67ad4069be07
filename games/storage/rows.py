"""Raw SQL for moves, handshakes and heartbeats, where the ORM would cost five times the query.

Columns and conversions still come from the models, so a new field needs no change here.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any

from django.contrib.sessions.models import Session
from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.utils import timezone

from games.models import Device, Game, Heartbeat, Move

Model = type[models.Model]

GAME_COLUMNS = tuple(field.attname for field in Game._meta.fields)
_MOVE_COLUMNS = tuple(field.attname for field in Move._meta.fields if not field.primary_key)
_MOVES_AT_ONCE = 999 // len(_MOVE_COLUMNS)  # An old SQLite takes no more values.


def game(game_id: str) -> Game | None:
    found = select(Game, GAME_COLUMNS, "id = %s", [game_id])
    return Game.from_db(connection.alias, GAME_COLUMNS, found[0]) if found else None


def locked_game(game_id: str, device_id: int | None) -> tuple[Game, int | None] | None:
    """Lock a game, and return it with the device's player id. One query saves a round trip."""
    # SQLite has no row locks, and needs none: a transaction is its only writer.
    locking = " FOR NO KEY UPDATE" * (connection.vendor != "sqlite")
    player = f"(SELECT player_id FROM {Device._meta.db_table} WHERE id = %s)"
    found = select(Game, GAME_COLUMNS, f"id = %s{locking}", [device_id, game_id], also=[player])
    if not found:
        return None
    *values, player_id = found[0]
    return Game.from_db(connection.alias, GAME_COLUMNS, values), player_id


def session_data(key: str) -> str | None:
    values = _prepared(Session, ("session_key", "expire_date"), (key, timezone.now()))
    found = select(Session, ("session_data",), "session_key = %s AND expire_date > %s", values)
    return found[0][0] if found else None


def player_of(device_id: int | None) -> int | None:
    found = select(Device, ("player_id",), "id = %s", [device_id]) if device_id else None
    return found[0][0] if found else None


def joined(*columns: str) -> str:
    """Return SQL that aggregates unordered rows into one text, such as "a,1;b,2".

    Beside a busy event loop, each fetched row would have to wait for the GIL.
    """
    function = "group_concat" if connection.vendor == "sqlite" else "string_agg"
    row = " || ',' || ".join(columns)
    return f"{function}({row}, ';')"


def moves(game_id: str, plies: int) -> list[tuple[str, str]]:
    """Return each move's text and position, in order."""
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT {joined('ply', 'text', 'position')} "
            f"FROM {Move._meta.db_table} WHERE game_id = %s AND ply <= %s",
            [game_id, plies],
        )
        [listed] = cursor.fetchone()
    found = [move.split(",", 2) for move in listed.split(";")] if listed else []
    return [(text, position) for _, text, position in sorted(found, key=lambda move: int(move[0]))]


def save_game(game_id: str, edits: Mapping[str, Any], added: Sequence[Move]) -> None:
    update = _game_update(edits)
    values = [*_prepared(Game, edits, edits.values()), game_id]
    if len(added) == 1 and connection.vendor != "sqlite":  # One trip fewer for an ordinary move.
        insert, row = _moves_insert(added)
        _execute(f"WITH added AS ({insert}) {update}", [*row, *values])
        return
    _execute(update, values)
    for start in range(0, len(added), _MOVES_AT_ONCE):
        _execute(*_moves_insert(added[start : start + _MOVES_AT_ONCE]))


def _moves_insert(moves: Sequence[Move]) -> tuple[str, list[Any]]:
    """Return one statement and its values. `bulk_create` would hold the lock four times as long."""
    adapt = connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value
    slots = ", ".join([f"({_slots(_MOVE_COLUMNS)})"] * len(moves))
    values = (getattr(move, name) for move in moves for name in _MOVE_COLUMNS)
    return (
        f"INSERT INTO {Move._meta.db_table} ({_names(_MOVE_COLUMNS)}) VALUES {slots}",
        [adapt(value) if isinstance(value, datetime) else value for value in values],
    )


def update_games(games: Sequence[Game], columns: Sequence[str]) -> None:
    """Save these columns of locked games in one call, where the ORM would use batches."""
    values = [
        [*_prepared(Game, columns, (getattr(game, name) for name in columns)), game.id]
        for game in games
    ]
    with connection.cursor() as cursor:
        cursor.executemany(_game_update(columns), values)


def heartbeat() -> datetime | None:
    found = select(Heartbeat, ("beat_at",), "id = 1", [])
    return found[0][0] if found else None


def outages_ms() -> int:
    found = select(Heartbeat, ("outages_ms",), "id = 1", [])
    return int(found[0][0]) if found else 0


def advance_heartbeat(old: datetime, new: datetime) -> bool:
    """Move the heartbeat from `old` to `new`, and return whether that worked.

    It is one statement that skips a locked row, so a frozen process blocks nobody.
    """
    table, locking = (
        Heartbeat._meta.db_table,
        " FOR UPDATE SKIP LOCKED" * (connection.vendor != "sqlite"),
    )
    free = f"SELECT id FROM {table} WHERE beat_at = %s{locking}"
    values = _prepared(Heartbeat, ["beat_at"] * 2, [new, old])
    return bool(_execute(f"UPDATE {table} SET beat_at = %s WHERE id IN ({free})", values))


def select_among(
    model: Model, columns: tuple[str, ...], key: str, wanted: Collection[str]
) -> list[list[Any]]:
    if not wanted:
        return []
    if connection.vendor == "sqlite":
        return select(model, columns, f"{key} IN ({_slots(wanted)})", list(wanted))
    return select(model, columns, f"{key} = ANY(%s)", [list(wanted)])


def select(
    model: Model,
    columns: tuple[str, ...],
    condition: str,
    values: Sequence[Any],
    *,
    also: Sequence[str] = (),
) -> list[list[Any]]:
    """Return the matching rows. `condition` and `also` are SQL, so user input goes in `values`."""
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        wanted = ", ".join([_names(columns), *also])
        cursor.execute(f"SELECT {wanted} FROM {model._meta.db_table} WHERE {condition}", values)
        found = [list(row) for row in cursor.fetchall()]
    for index, column, convert in _converters(model, columns):
        for row in found:
            row[index] = convert(row[index], column, database)
    return found


def _game_update(columns: Iterable[str]) -> str:
    assignments = ", ".join(f'"{column}" = %s' for column in columns)
    return f"UPDATE {Game._meta.db_table} SET {assignments} WHERE id = %s"


def _execute(statement: str, values: Sequence[Any]) -> int:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return int(cursor.rowcount)


def _prepared(model: Model, columns: Iterable[str], values: Iterable[Any]) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    fields: Iterable[Any] = map(model._meta.get_field, columns)
    return [f.get_db_prep_save(value, database) for f, value in zip(fields, values, strict=True)]


@cache
def _converters(
    model: Model, columns: tuple[str, ...]
) -> list[tuple[int, Any, Callable[..., Any]]]:
    fields: Iterable[Any] = map(model._meta.get_field, columns)
    return [
        (index, column, convert)
        for index, column in enumerate(field.get_col(model._meta.db_table) for field in fields)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]


@cache
def _names(columns: tuple[str, ...]) -> str:
    return ", ".join(f'"{column}"' for column in columns)


def _slots(values: Collection[Any]) -> str:
    return ", ".join(["%s"] * len(values))
