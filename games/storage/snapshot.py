"""A game at one revision, in a form that can be sent to other processes."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import DateTimeField

from games.exceptions import NoSuchGame
from games.models import Game
from games.storage import rows

_TIMES = [field.attname for field in Game._meta.fields if isinstance(field, DateTimeField)]


class Played(NamedTuple):
    text: str
    position: str


@dataclass(frozen=True)
class Snapshot:
    """A game and the end of its move list: `moves` replace all after the first `kept`."""

    game: Game
    kept: int
    moves: list[Played]

    @property
    def is_full(self) -> bool:
        """Whether it has every move, and so suits a page that missed the previous revision."""
        return self.kept == 0

    @staticmethod
    def load(game_id: str) -> "Snapshot":
        while True:
            if (game := rows.game(game_id)) is None:
                raise NoSuchGame
            moves = rows.moves(game_id, game.ply)
            # The two reads share no lock, so an undo may have come between them.
            if rows.select(Game, ("version",), "id = %s", [game_id]) == [[game.version]]:
                return Snapshot(game, 0, [Played(*move) for move in moves])

    def encode(self) -> str:
        fields = {column: getattr(self.game, column) for column in rows.GAME_COLUMNS}
        return json.dumps([fields, self.kept, self.moves], default=datetime.isoformat)

    @staticmethod
    def decode(text: str) -> "Snapshot":
        fields, kept, moves = json.loads(text)
        for name in _TIMES:
            fields[name] = fields[name] and datetime.fromisoformat(fields[name])
        return Snapshot(Game(**fields), kept, [Played(*move) for move in moves])
