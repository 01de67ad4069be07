"""A game at one revision, in a form that can travel to other processes."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from games.models import Game, Move
from games.refusals import NoSuchGame

_COLUMNS = [field.attname for field in Game._meta.fields]
_TIMES = ("flag_at", "created_at", "updated_at")


class Played(NamedTuple):
    text: str
    position: str


@dataclass(frozen=True)
class Snapshot:
    """`moves` replace the move list after its first `kept` entries."""

    game: Game
    kept: int
    moves: list[Played]

    @property
    def is_whole(self) -> bool:
        """Whether it makes sense to someone who has not seen the revision before."""
        return self.kept == 0

    @staticmethod
    def load(game_id: str) -> "Snapshot":
        while True:
            game = Game.objects.filter(pk=game_id).first()
            if game is None:
                raise NoSuchGame
            moves = Move.objects.filter(game_id=game_id, ply__lte=game.ply)
            played = [Played(*row) for row in moves.values_list("text", "position")]
            # The two reads share no lock, so an undo may have come between them.
            if Game.objects.filter(pk=game_id, version=game.version).exists():
                return Snapshot(game, 0, played)

    def encode(self) -> str:
        row = [getattr(self.game, column) for column in _COLUMNS]
        fields = dict(zip(_COLUMNS, row, strict=True))
        return json.dumps([fields, self.kept, self.moves], default=datetime.isoformat)

    @staticmethod
    def decode(text: str) -> "Snapshot":
        fields, kept, moves = json.loads(text)
        for name in _TIMES:
            fields[name] = fields[name] and datetime.fromisoformat(fields[name])
        return Snapshot(Game(**fields), kept, [Played(*move) for move in moves])
