"""A tournament read whole: its players, its games, and the ranks that follow from them."""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import compress, groupby
from typing import NamedTuple

from games.models import NO_RESULT
from games.tournaments.models import BYE, Entrant, Pairing, Standing, Tournament
from games.tournaments.refusals import NoSuchTournament
from games.tournaments.systems import round_robin, swiss, tiebreaks
from games.tournaments.systems.field import BLACK, WHITE, Contender, Draw
from games.tournaments.systems.tiebreaks import Outing, Went


class Line(NamedTuple):
    """A `Pairing`, as light as a thousand of them need to be."""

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

    def side_of(self, entrant_id: int) -> str:
        return "black" if entrant_id == self.black_id else "white"

    def opponent_of(self, entrant_id: int) -> int | None:
        return self.white_id if entrant_id == self.black_id else self.black_id


class Row(NamedTuple):
    entrant: Entrant
    rank: int  # Shared by those whom nothing parts.
    points: float
    tiebreak: float


@dataclass(eq=False)
class Sheet:
    tournament: Tournament
    entrants: dict[int, Entrant]
    lines: list[Line]

    @staticmethod
    def read(tournament: Tournament) -> "Sheet":
        # In this order, so that without a lock every line still finds its entrants.
        found = Pairing.objects.filter(tournament=tournament, round__lte=tournament.round)
        lines = [Line(*values) for values in found.values_list(*Line._fields)]
        return Sheet(tournament, {each.pk: each for each in tournament.entrants.all()}, lines)

    @cached_property
    def rounds(self) -> list[list[Line]]:
        return [list(lines) for _, lines in groupby(self.lines, lambda line: line.round)]

    @cached_property
    def lines_of(self) -> dict[int, list[list[Line]]]:
        """Each entrant's, round by round."""
        found: dict[int, list[list[Line]]] = {pk: [[] for _ in self.rounds] for pk in self.entrants}
        for line in self.lines:
            for entrant_id in filter(None, (line.black_id, line.white_id)):
                found[entrant_id][line.round - 1].append(line)
        return found

    @cached_property
    def rows(self) -> list[Row]:
        """Whoever was removed comes last, or nowhere if they had not been paired."""
        counts = [any(line.result != NO_RESULT for line in lines) for lines in self.rounds]
        cards = {
            pk: [self._outing(pk, lines) for lines in compress(rounds, counts)]
            for pk, rounds in self.lines_of.items()
            if self.entrants[pk].standing != Standing.REMOVED or any(rounds)
        }
        points = tiebreaks.points_of(cards)
        if self.tournament.is_swiss:
            ties = tiebreaks.buchholz(cards, draw=self.tournament.games / 2)
        else:
            ties = tiebreaks.sonneborn_berger(cards)

        def merit(pk: int) -> tuple[bool, float, float]:
            return self.entrants[pk].standing == Standing.REMOVED, -points[pk], -ties[pk]

        rows: list[Row] = []
        for _, equals in groupby(sorted(cards, key=merit), merit):
            rank = len(rows) + 1
            rows += [Row(self.entrants[pk], rank, points[pk], ties[pk]) for pk in equals]
        return rows

    @cached_property
    def row_of(self) -> dict[int, Row]:
        return {row.entrant.pk: row for row in self.rows}

    @cached_property
    def latest(self) -> list[Line]:
        return self.rounds[-1] if self.rounds else []

    @cached_property
    def games_going(self) -> int:
        """By boards, so that it is not zero between the two games of a pairing."""
        return len({line.board for line in self.latest if not line.result})

    @cached_property
    def ready(self) -> list[Entrant]:
        return [each for each in self.entrants.values() if each.standing == Standing.IN]

    @cached_property
    def last_round(self) -> int:
        """As things stand."""
        tournament = self.tournament
        if tournament.is_finished:
            return tournament.round
        if tournament.is_swiss:
            return tournament.last_round or swiss.suggested_rounds(len(self.ready))
        return min(
            self.rounds_for_all_to_meet, tournament.last_round or self.rounds_for_all_to_meet
        )

    @cached_property
    def rounds_for_all_to_meet(self) -> int:
        """Those who forfeited are not waited for, unless there is no tournament without them."""
        everyone = self.entrants.values()
        staying = [each for each in everyone if each.is_staying]
        if len(staying) < 2:
            staying += [each for each in everyone if each.standing == Standing.ABSENT]
        return self.tournament.round + round_robin.rounds_left(self._field(staying))

    @cached_property
    def away_and_owed_games(self) -> list[Entrant]:
        """Those who forfeited or withdrew before they had met everyone who could still play."""
        held = [e for e in self.entrants.values() if e.player_id and e.standing != Standing.REMOVED]
        return [
            entrant
            for entrant, contender in zip(held, self._field(held), strict=True)
            if not entrant.is_staying
            and any(other != entrant and other.pk not in contender.met for other in held)
        ]

    def entrant_of(self, player_id: int | None) -> Entrant | None:
        return self._by_player.get(player_id) if player_id else None

    @cached_property
    def _by_player(self) -> dict[int | None, Entrant]:
        return {each.player_id: each for each in self.entrants.values()}

    def live_game_of(self, entrant_id: int) -> str | None:
        rounds = self.lines_of.get(entrant_id) or [[]]
        return next((line.game_id for line in rounds[-1] if line.is_live), None)

    def points_in(self, line: Line, entrant_id: int) -> float:
        if line.result == BYE:  # In a round robin everyone has one, so it is only a rest.
            return float(self.tournament.is_swiss)
        return 0.5 if line.result == "draw" else float(line.result == line.side_of(entrant_id))

    @cached_property
    def next_draw(self) -> Draw | None:
        number, field = self.tournament.round + 1, self._field(self.ready)
        if self.tournament.is_swiss:
            return swiss.pair(field, self.tournament.seed + number)
        starters = [pk for pk, rounds in self.lines_of.items() if rounds and rounds[0]]
        return round_robin.pair(field, tuple(starters or (each.id for each in field)), number)

    def _field(self, entrants: Sequence[Entrant]) -> tuple[Contender, ...]:
        colours, met, byes = defaultdict(list), defaultdict(set), defaultdict[int, int](int)
        for line in (line for line in self.lines if line.leg == 1):
            if line.white_id is None:
                byes[line.black_id] += 1
                continue
            colours[line.black_id].append(BLACK)
            colours[line.white_id].append(WHITE)
            met[line.black_id].add(line.white_id)
            met[line.white_id].add(line.black_id)
        rows = ((each.pk, self.row_of[each.pk]) for each in entrants)
        return tuple(
            Contender(
                pk, int(2 * row.points), row.rank, tuple(colours[pk]), frozenset(met[pk]), byes[pk]
            )
            for pk, row in rows
        )

    def _outing(self, entrant_id: int, lines: Sequence[Line]) -> Outing:
        if not lines:
            return Outing(Went.MISSED)
        points = sum(self.points_in(line, entrant_id) for line in lines)
        if any(line.was_played for line in lines):
            went = Went.PLAYED
        elif not all(line.result for line in lines):
            went = Went.GOING_ON
        else:
            went = Went.BYE if lines[0].result == BYE else Went.FORFEIT
        return Outing(went, points, lines[0].opponent_of(entrant_id))


def find_tournament(tournament_id: str) -> Tournament:
    try:
        return Tournament.objects.get(pk=tournament_id)
    except Tournament.DoesNotExist:
        raise NoSuchTournament from None


def find_sheet(tournament_id: str) -> Sheet:
    return sheet_of(find_tournament(tournament_id))


def sheet_of(tournament: Tournament) -> Sheet:
    """Shared by all who look at this edition, so it must not be changed."""
    return _remembered(copy(tournament), tournament.edition)


@lru_cache(maxsize=32)
def _remembered(tournament: Tournament, edition: str) -> Sheet:
    return Sheet.read(tournament)
