"""The pairings of each round. A round that has not changed is parsed and scored only once."""

import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db import connection

from games.models import NO_RESULT
from games.storage.rows import joined
from games.tournaments.models import BYE, Pairing, Tournament
from games.tournaments.systems.tiebreaks import Outcome, RoundResult

# The largest tournament has 39,800 pairings, so equal values share one object.
_shared_int = lru_cache(maxsize=1024)(int)
_shared_result = lru_cache(maxsize=4096)(RoundResult)


class PairingRow(NamedTuple):
    """The columns of a `Pairing`, since thousands of model instances would be too slow."""

    id: int
    round: int
    board: int
    leg: int
    black_id: int
    white_id: int | None
    game_id: str | None
    played: str
    is_forfeit: bool
    corrected: str
    on_real_board: bool

    @property
    def result(self) -> str:
        return self.corrected or self.played

    @property
    def is_live(self) -> bool:
        return bool(self.game_id) and not self.played

    @property
    def was_played(self) -> bool:
        return self.result in ("black", "white", "draw") and bool(
            self.corrected or not self.is_forfeit
        )

    @property
    def was_stopped(self) -> bool:
        """It was cut short with no result, so the two may be paired again."""
        return self.played == NO_RESULT and not (self.is_forfeit or self.corrected)

    def side_of(self, entrant_id: int) -> str:
        return "black" if entrant_id == self.black_id else "white"

    def opponent_of(self, entrant_id: int) -> int | None:
        return self.white_id if entrant_id == self.black_id else self.black_id


@dataclass(frozen=True)
class Round:
    number: int
    is_swiss: bool
    text: str  # Its pairings, as the database joined them.

    @property
    def size(self) -> int:
        return self.text.count(";") + 1

    @cached_property
    def pairings(self) -> list[PairingRow]:
        pairings = map(self._parse, self.text.split(";"))
        return sorted(pairings, key=lambda pairing: (pairing.board, pairing.leg))

    @cached_property
    def counts(self) -> bool:
        """A round that was stopped before any result counts for nobody."""
        return not all(pairing.was_stopped for pairing in self.pairings)

    @cached_property
    def results(self) -> dict[int, RoundResult]:
        return {pk: self._result_of(pk, pairings) for pk, pairings in self.by_entrant().items()}

    @cached_property
    def games_played(self) -> Counter[int]:
        played = (pairing for pairing in self.pairings if pairing.was_played)
        return Counter(pk for each in played for pk in (each.black_id, each.white_id) if pk)

    @cached_property
    def corrected(self) -> set[int]:
        """The entrants with a result that the host has corrected."""
        changed = (pairing for pairing in self.pairings if pairing.corrected)
        return {pk for each in changed for pk in (each.black_id, each.white_id) if pk}

    def by_entrant(self) -> dict[int, list[PairingRow]]:
        found = defaultdict(list)
        for pairing in self.pairings:
            found[pairing.black_id].append(pairing)
            if pairing.white_id:
                found[pairing.white_id].append(pairing)
        return dict(found)

    def pairings_of(self, entrant_id: int) -> list[PairingRow]:
        return [
            pairing
            for pairing in self.pairings
            if entrant_id in (pairing.black_id, pairing.white_id)
        ]

    def points_in(self, pairing: PairingRow, entrant_id: int) -> float:
        if (result := pairing.result) == BYE:  # In a round robin everyone has one, so it is a rest.
            return float(self.is_swiss)
        return 0.5 if result == "draw" else float(result == pairing.side_of(entrant_id))

    def _result_of(self, entrant_id: int, pairings: Sequence[PairingRow]) -> RoundResult:
        points = sum(self.points_in(pairing, entrant_id) for pairing in pairings)
        if any(pairing.was_played for pairing in pairings):
            outcome = Outcome.PLAYED
        elif not all(pairing.result for pairing in pairings):
            outcome = Outcome.GOING_ON
        else:
            outcome = Outcome.BYE if pairings[0].result == BYE else Outcome.FORFEIT
        return _shared_result(outcome, points, pairings[0].opponent_of(entrant_id))

    def _parse(self, text: str) -> PairingRow:
        pk, board, leg, black, white, game, played, is_forfeit, corrected, is_real = text.split(",")
        return PairingRow(
            *(int(pk), self.number, int(board), int(leg)),
            *(_shared_int(black), _shared_int(white) or None, game or None),
            played=sys.intern(played),
            is_forfeit=is_forfeit == "1",
            corrected=sys.intern(corrected),
            on_real_board=is_real == "1",
        )


def read_rounds(tournament: Tournament, known: Sequence[Round]) -> list[Round]:
    """Read every round, and reuse those of `known` that have not changed."""
    columns = joined(
        *("id", "board", "leg", "black_id", "COALESCE(white_id, 0)", "COALESCE(game_id, '')"),
        *("played", "CAST(is_forfeit AS integer)", "corrected", "CAST(on_real_board AS integer)"),
    )
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT round, {columns} FROM {Pairing._meta.db_table} "
            "WHERE tournament_id = %s AND round <= %s GROUP BY round ORDER BY round",
            [tournament.pk, tournament.round],
        )
        rounds = [Round(number, tournament.is_swiss, text) for number, text in cursor.fetchall()]
    same = {each: each for each in known}
    return [same.get(each, each) for each in rounds]
