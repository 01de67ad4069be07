"""Records deliberate deletions, so that a device can tell them from what a restore has lost."""

from collections.abc import Collection, Iterable
from datetime import timedelta

from django.conf import settings
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Device, Game
from games.offline.models import Removal
from games.players.visitors import digest

_BATCH = 2000


def mark_of(device: Device) -> str:
    """Return the name that a device stores. Its number alone could recur after a restore."""
    return _key("mark", f"{device.pk} {device.created_at.timestamp()}")


def removed_among(game_ids: Iterable[str]) -> set[str]:
    by_key = {_key("game", game_id): game_id for game_id in game_ids}
    return {by_key[key] for key in Removal.objects.in_bulk(by_key)}


def is_forgotten(device: str | int) -> bool:
    """Take the device's mark, or the number that one of this database's sessions gives it."""
    return Removal.objects.filter(pk=_key("device", device)).exists()


def on_games_deleting(games: QuerySet[Game], **signal: object) -> None:
    # Every kind is recorded, or a sent game could take over a removed game's address.
    _record("game", games.values_list("pk", flat=True))


def on_players_leaving(player_ids: Collection[int], is_forgetting: bool, **signal: object) -> None:
    if is_forgetting:
        devices = Device.objects.filter(player__in=player_ids)
        _record("device", [name for device in devices for name in (device.pk, mark_of(device))])


def prune() -> None:
    """Delete records older than a cookie can be, in short transactions.

    A device that was away for longer takes its removed games for lost, and sends them again.
    """
    oldest = timezone.now().date() - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    batch = Removal.objects.filter(day__lt=oldest).values("pk")[:_BATCH]
    while Removal.objects.filter(pk__in=batch).delete()[0]:
        pass


def _record(kind: str, names: Iterable[object]) -> None:
    today = timezone.now().date()
    # On SQLite, `bulk_create` would compose a statement for every 499 rows, under the lock.
    insert = f"INSERT INTO {Removal._meta.db_table} (key, day) VALUES (%s, %s)"
    if rows := [(_key(kind, name), today) for name in names]:
        with connection.cursor() as cursor:
            cursor.executemany(f"{insert} ON CONFLICT DO NOTHING", rows)


def _key(kind: str, name: object) -> str:
    return digest(f"{kind} {name}")[:32]
