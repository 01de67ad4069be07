"""The one write path: lock a game's row, change it, save it, and tell the room."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from engine.lanes import Lane, lane_of
from games.models import Game, Job, Kind, Move
from games.refusals import NoSuchGame
from games.storage import broadcast, rows
from games.storage.snapshot import Played, Snapshot

COMPUTER_MOVE = "move"
HINT = "hint"


@dataclass
class Change:
    """Replace a JSON field's value rather than editing it, or the change goes unnoticed."""

    game: Game
    now: datetime
    kept: int  # How many of the stored moves stay.
    added: list[Move] = field(default_factory=list)

    def snapshot(self) -> Snapshot:
        return Snapshot(self.game, self.kept, [Played(m.text, m.position) for m in self.added])


@contextmanager
def changing(game_id: str) -> Iterator[Change]:
    with transaction.atomic():
        if (game := rows.game(game_id, lock=True)) is None:
            raise NoSuchGame
        before = {column: getattr(game, column) for column in rows.GAME_COLUMNS}
        change = Change(game, timezone.now(), kept=game.ply)
        yield change
        edits = {c: value for c in rows.GAME_COLUMNS if (value := getattr(game, c)) != before[c]}
        if not edits:
            return
        game.revision += 1
        game.updated_at = change.now
        rows.update_game(game_id, {**edits, "revision": game.revision, "updated_at": change.now})
        if change.kept < before["ply"]:
            Move.objects.filter(game_id=game_id, ply__gt=change.kept).delete()
        for move in change.added:
            rows.insert_move(move)
        if "version" in edits and game.kind == Kind.COMPUTER:
            Job.objects.filter(game_id=game_id).exclude(version=game.version).delete()
            owe_computer_move(game)
        broadcast.game_changed(change.snapshot())


def owe_computer_move(game: Game) -> None:
    if game.computer_to_move:
        owe(game, COMPUTER_MOVE, lane_of(game.level))


def owe(game: Game, kind: str, lane: Lane) -> None:
    """Asking again for work that is already owed changes nothing."""
    job = Job(game=game, kind=kind, lane=lane, version=game.version)
    Job.objects.bulk_create([job], ignore_conflicts=True)
    broadcast.work_is_due(lane)
