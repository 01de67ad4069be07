"""The one write path for a game: lock its row, change it, save it, and broadcast the change."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games import signals
from games.exceptions import NoSuchGame
from games.models import Game, Job, Kind, Move
from games.services.enqueue import enqueue_computer_move
from games.storage import broadcast, rows, steady_time
from games.storage.snapshot import Played, Snapshot


@dataclass
class Change:
    """A locked game being edited. Assign a new value to a JSON field: edits in place are missed."""

    game: Game
    now: datetime  # From `steady_time.now`.
    kept: int  # How many of the stored moves stay.
    added: list[Move] = field(default_factory=list)
    # The requesting device's player. It is read afresh, because a socket may outlive a sign-in.
    player_id: int | None = None

    def snapshot(self) -> Snapshot:
        return Snapshot(self.game, self.kept, [Played(m.text, m.position) for m in self.added])


@contextmanager
def changing(game_id: str, device_id: int | None = None) -> Iterator[Change]:
    """Lock a game and yield a `Change`. On exit, save any edits, send signals and broadcast."""
    with transaction.atomic():
        if (found := rows.locked_game(game_id, device_id)) is None:
            raise NoSuchGame
        game, player_id = found
        before = {column: getattr(game, column) for column in rows.GAME_COLUMNS}
        change = Change(game, steady_time.now(), kept=game.ply, player_id=player_id)
        yield change
        edits = {c: value for c in rows.GAME_COLUMNS if (value := getattr(game, c)) != before[c]}
        if not edits:
            return
        game.revision += 1
        game.updated_at = edits["updated_at"] = timezone.now()
        if change.kept < before["ply"]:
            Move.objects.filter(game_id=game_id, ply__gt=change.kept).delete()
        rows.save_game(game_id, {**edits, "revision": game.revision}, change.added)
        if "version" in edits and game.kind == Kind.COMPUTER:
            Job.objects.filter(game_id=game_id).exclude(version=game.version).delete()
            enqueue_computer_move(game)
        if change.kept < before["ply"]:
            signals.moves_taken_back.send(Game, game=game, by=player_id)
        send_signals(change, was_waiting=before["waiting"], was_over=bool(before["result"]))
        if "match_forfeited_by" in edits:
            signals.match_forfeited.send(Game, game=game, by=player_id)
        broadcast.game_changed(change.snapshot())


@contextmanager
def changing_all(games: QuerySet[Game]) -> Iterator[list[Change]]:
    """Do what `changing` does for many two-person games, in two queries. It stores no moves.

    A game that was already over keeps `updated_at`, and so its order in its players' lists.
    """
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
            send_signals(change, was_waiting=was["waiting"], was_over=bool(was["result"]))
            broadcast.game_changed(change.snapshot())


def send_signals(change: Change, *, was_waiting: bool, was_over: bool) -> None:
    """Send a change's signals. Call this after saving, so that receivers' queries see it."""
    game, by = change.game, change.player_id
    if was_waiting and not game.waiting:
        signals.game_started.send(Game, game=game, by=by)
    if was_over and not game.result:
        signals.game_reopened.send(Game, game=game, by=by)
    for move in change.added:
        signals.move_played.send(Game, game=game, move=move, by=by)
    if game.result and not was_over:
        signals.game_ended.send(Game, game=game, by=by)
