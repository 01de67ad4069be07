"""A tournament read whole: its players, its games, and the ranks that follow from them."""

import threading
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.tournaments.exceptions import NoSuchTournament
from games.tournaments.models import Entrant, Standing, Tournament
from games.tournaments.round_results import PairingRow, Round, read_rounds
from games.tournaments.systems import round_robin, swiss, tiebreaks
from games.tournaments.systems.matching import BLACK, WHITE, Draw, Participant
from games.tournaments.systems.tiebreaks import Outcome, RoundResult

# Only each tournament's latest edition is remembered. A pairing takes some 350 bytes.
MAX_REMEMBERED = 32
MAX_REMEMBERED_PAIRINGS = 80_000
_remembered: dict[str, "TournamentState"] = {}  # The least recently used comes first.
_remembering = threading.Lock()
_readers = [threading.Lock() for _ in range(64)]  # So that a crowd reads a new edition only once.

_MISSED = RoundResult(Outcome.MISSED)


class Row(NamedTuple):
    entrant: Entrant
    rank: int  # Shared by those whom nothing parts.
    points: float
    tiebreak: float


@dataclass(eq=False)
class TournamentState:
    tournament: Tournament
    entrants: dict[int, Entrant]
    rounds: list[Round]
    rendered: dict[object, SafeString] = field(default_factory=dict)  # Its tables, as HTML.

    @staticmethod
    def read(tournament: Tournament) -> "TournamentState":
        earlier = _remembered.get(tournament.pk)
        # In this order, so that without a lock every pairing still finds its entrants.
        rounds = read_rounds(tournament, earlier.rounds if earlier else [])
        return TournamentState(
            tournament, {each.pk: each for each in tournament.entrants.all()}, rounds
        )

    @cached_property
    def size(self) -> int:
        """In pairings."""
        return sum(each.size for each in self.rounds)

    @property
    def pairings(self) -> Iterator[PairingRow]:
        return (pairing for each in self.rounds for pairing in each.pairings)

    @cached_property
    def rows(self) -> list[Row]:
        """Whoever was removed comes last, or nowhere if they had not been paired."""
        counted = [each.results for each in self.rounds if each.counts]
        cards = {
            pk: [results.get(pk, _MISSED) for results in counted]
            for pk, entrant in self.entrants.items()
            if entrant.standing != Standing.REMOVED
            or any(pk in each.results for each in self.rounds)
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
    def latest(self) -> list[PairingRow]:
        return self.rounds[-1].pairings if self.rounds else []

    @cached_property
    def games_going(self) -> int:
        """By boards, so that it is not zero between the two games of a pairing."""
        return len({pairing.board for pairing in self.latest if not pairing.result})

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
        players = self._who_met(awaited(self.entrants.values()))
        return self.tournament.round + round_robin.rounds_left(players)

    @cached_property
    def away_and_owed_games(self) -> list[Entrant]:
        """Those who forfeited or withdrew before they had met everyone who could still play."""
        held = [e for e in self.entrants.values() if e.player_id and e.standing != Standing.REMOVED]
        return [
            entrant
            for entrant, participant in zip(held, self._who_met(held), strict=True)
            if not entrant.is_staying
            and any(other != entrant and other.pk not in participant.met for other in held)
        ]

    def entrant_of(self, player_id: int | None) -> Entrant | None:
        return self._by_player.get(player_id) if player_id else None

    @cached_property
    def _by_player(self) -> dict[int | None, Entrant]:
        return {each.player_id: each for each in self.entrants.values()}

    def latest_of(self, entrant_id: int) -> list[PairingRow]:
        return self.rounds[-1].pairings_of(entrant_id) if self.rounds else []

    def live_game_of(self, entrant_id: int) -> str | None:
        return next(
            (pairing.game_id for pairing in self.latest_of(entrant_id) if pairing.is_live), None
        )

    @cached_property
    def next_draw(self) -> Draw | None:
        number, field = self.tournament.round + 1, self._field(self.ready)
        if self.tournament.is_swiss:
            return swiss.pair(field, self.tournament.seed + number)
        starters = [pk for pk in self.entrants if self.rounds and pk in self.rounds[0].results]
        return round_robin.pair(field, tuple(starters or (each.id for each in field)), number)

    def _field(self, entrants: Sequence[Entrant]) -> tuple[Participant, ...]:
        colours, byes = defaultdict(list), defaultdict[int, int](int)
        for pairing in (pairing for pairing in self.pairings if pairing.leg == 1):
            if pairing.white_id is None:
                byes[pairing.black_id] += 1
                continue
            colours[pairing.black_id].append(BLACK)
            colours[pairing.white_id].append(WHITE)
        return tuple(
            each._replace(
                half_points=int(2 * self.row_of[each.id].points),
                rank=self.row_of[each.id].rank,
                colours=tuple(colours[each.id]),
                byes=byes[each.id],
            )
            for each in self._who_met(entrants)
        )

    def _who_met(self, entrants: Sequence[Entrant]) -> list[Participant]:
        """Quicker than `_field`, since it ranks nobody."""
        met = self._opponents
        return [Participant(each.pk, met=frozenset(met.get(each.pk, ()))) for each in entrants]

    @cached_property
    def _opponents(self) -> dict[int, list[int]]:
        met = defaultdict(list)
        for pairing in self.pairings:
            if pairing.leg == 1 and pairing.white_id:
                met[pairing.black_id].append(pairing.white_id)
                met[pairing.white_id].append(pairing.black_id)
        return met


def awaited(entrants: Collection[Entrant]) -> list[Entrant]:
    """Those who forfeited are not waited for, unless there is no tournament without them."""
    staying = [each for each in entrants if each.is_staying]
    absent = [each for each in entrants if each.standing == Standing.ABSENT]
    return staying + absent if len(staying) < 2 else staying


def find_tournament(tournament_id: str) -> Tournament:
    try:
        return Tournament.objects.get(pk=tournament_id)
    except Tournament.DoesNotExist:
        raise NoSuchTournament from None


def find_state(tournament_id: str) -> TournamentState:
    return state_of(find_tournament(tournament_id))


def state_of(tournament: Tournament) -> TournamentState:
    """Shared by all who look at this edition, so it must not be changed."""
    with _readers[hash(tournament.pk) % len(_readers)]:
        state = _remembered.get(tournament.pk)
        if state is None or state.tournament.edition != tournament.edition:
            state = TournamentState.read(copy(tournament))
        _remember(state)
    return state


def _remember(state: TournamentState) -> None:
    with _remembering:
        _remembered.pop(state.tournament.pk, None)
        while _remembered and (
            len(_remembered) >= MAX_REMEMBERED
            or state.size + sum(each.size for each in _remembered.values())
            > MAX_REMEMBERED_PAIRINGS
        ):
            del _remembered[next(iter(_remembered))]
        _remembered[state.tournament.pk] = state
