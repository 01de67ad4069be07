"""A tournament read whole: its players, its games, and the ranks that follow from them."""

import threading
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.tournaments.exceptions import NoSuchTournament
from games.tournaments.models import BYE, Entrant, Standing, Tournament
from games.tournaments.round_results import PairingRow, Round, read_rounds
from games.tournaments.systems import leavers, round_robin, swiss, tiebreaks
from games.tournaments.systems.matching import BLACK, WHITE, Competitor, RoundPairings
from games.tournaments.systems.tiebreaks import Outcome, RoundResult

# Only each tournament's latest state is cached. A pairing takes some 350 bytes.
MAX_CACHED = 32
MAX_CACHED_PAIRINGS = 80_000
_cached: dict[str, "TournamentState"] = {}  # The least recently used comes first.
_cache_lock = threading.Lock()
_readers = [
    threading.Lock() for _ in range(64)
]  # So that a crowd reads a changed tournament only once.

_MISSED = RoundResult(Outcome.MISSED)


class Row(NamedTuple):
    entrant: Entrant
    rank: int  # Players who are equal in everything share it.
    points: float
    tiebreak: float


@dataclass(eq=False)
class TournamentState:
    tournament: Tournament
    entrants: dict[int, Entrant]
    rounds: list[Round]
    host_ids: set[int]
    rendered: dict[object, SafeString] = field(default_factory=dict)  # It caches HTML.

    @staticmethod
    def read(tournament: Tournament) -> "TournamentState":
        earlier = _cached.get(tournament.pk)
        # The rounds are read first, so that without a lock every pairing finds its entrants.
        rounds = read_rounds(tournament, earlier.rounds if earlier else [])
        entrants = {each.pk: each for each in tournament.entrants.all()}
        return TournamentState(tournament, entrants, rounds, tournament.host_ids())

    @cached_property
    def size(self) -> int:
        """The number of pairings."""
        return sum(each.size for each in self.rounds)

    @property
    def pairings(self) -> Iterator[PairingRow]:
        return (pairing for each in self.rounds for pairing in each.pairings)

    @cached_property
    def ranked(self) -> list[Entrant]:
        """Everyone but those who were out before they were ever paired."""
        return [
            entrant
            for pk, entrant in self.entrants.items()
            if entrant.is_staying or any(pk in each.results for each in self.rounds)
        ]

    @cached_property
    def rows(self) -> list[Row]:
        """The standings. Whoever is excluded or struck out comes last."""
        cards = self._scorecards()
        points = tiebreaks.points_of(cards)
        if self.tournament.is_swiss:
            ties = tiebreaks.buchholz(cards, draw=self.tournament.games / 2)
        else:
            ties = tiebreaks.sonneborn_berger(cards)

        def merit(pk: int) -> tuple[bool, bool, float, bool, float]:
            has_left = pk in self.ruling.verdicts
            return (
                self.entrants[pk].is_excluded,
                pk in self.struck,
                -points[pk],
                has_left,
                -ties[pk],
            )

        rows: list[Row] = []
        for _, equals in groupby(sorted(cards, key=merit), merit):
            rank = len(rows) + 1
            rows += [Row(self.entrants[pk], rank, points[pk], ties[pk]) for pk in equals]
        return rows

    def _scorecards(self) -> tiebreaks.Scorecards:
        counted = [each.results for each in self.rounds if each.counts]
        cards = {e.pk: [results.get(e.pk, _MISSED) for results in counted] for e in self.ranked}
        if struck := self.struck:
            cards = {
                pk: [] if pk in struck else [each for each in card if each.opponent not in struck]
                for pk, card in cards.items()
            }
        for pk, won in self.ruling.forfeits.items():
            cards[pk] += [
                RoundResult(Outcome.FORFEIT, games, leaver) for leaver, games in won.items()
            ]
        return cards

    @cached_property
    def ruling(self) -> leavers.Ruling:
        """What becomes of the games of those who have left a round robin."""
        tournament = self.tournament
        field = [each for each in self.ranked if each.standing != Standing.MERGED]
        away = [e.pk for e in field if not e.is_staying and e.standing != Standing.CLOSED]
        if tournament.is_swiss or not (away and tournament.rules_on_leavers):
            return leavers.Ruling({}, {})
        records = {
            pk: leavers.Record(self.games_played[pk], self.games_with[pk], self._byes[pk])
            for pk in (each.pk for each in field)
        }
        is_cut_short = self.last_round < self.rounds_for_all_to_meet
        rounds = max(self.last_round - self._stopped_rounds, 1) if is_cut_short else None
        return leavers.rule(records, away, tournament.games, rounds)

    @cached_property
    def struck(self) -> set[int]:
        """The entrants whose games count for nobody."""
        if self.tournament.is_swiss:
            return set()
        merged = {pk for pk, each in self.entrants.items() if each.standing == Standing.MERGED}
        return merged | {
            pk for pk, ruled in self.ruling.verdicts.items() if ruled == leavers.STRUCK
        }

    def is_struck(self, pairing: PairingRow) -> bool:
        return pairing.black_id in self.struck or pairing.white_id in self.struck

    def forfeit_points_of(self, entrant_id: int) -> int:
        """Return the points for games against leavers that were never paired."""
        return sum(self.ruling.forfeits.get(entrant_id, {}).values())

    @cached_property
    def games_played(self) -> Counter[int]:
        return sum((each.games_played for each in self.rounds), Counter[int]())

    @cached_property
    def games_with(self) -> defaultdict[int, Counter[int]]:
        """For each entrant, the games with each opponent that were paired and not stopped."""
        opponents = defaultdict(list)
        for pairing in self.pairings:
            if pairing.white_id and not pairing.was_stopped:
                opponents[pairing.black_id].append(pairing.white_id)
                opponents[pairing.white_id].append(pairing.black_id)
        return defaultdict(Counter, {pk: Counter(met) for pk, met in opponents.items()})

    @cached_property
    def _byes(self) -> Counter[int]:
        return Counter(p.black_id for p in self.pairings if p.played == BYE and p.leg == 1)

    @cached_property
    def _stopped_rounds(self) -> int:
        return sum(not each.counts for each in self.rounds)

    @cached_property
    def row_of(self) -> dict[int, Row]:
        return {row.entrant.pk: row for row in self.rows}

    @cached_property
    def latest(self) -> list[PairingRow]:
        return self.rounds[-1].pairings if self.rounds else []

    @cached_property
    def games_going(self) -> int:
        """It counts boards, so that it is not zero between the two games of a pairing."""
        return len({pairing.board for pairing in self.latest if not pairing.result})

    @cached_property
    def staying(self) -> list[Entrant]:
        return [each for each in self.entrants.values() if each.is_staying]

    @cached_property
    def last_round(self) -> int:
        """The number of the last round, with the players who are here now."""
        tournament = self.tournament
        if tournament.is_finished:
            return tournament.round
        if tournament.is_swiss:
            return tournament.last_round or swiss.suggested_rounds(len(self.staying))
        return min(
            self.rounds_for_all_to_meet, tournament.last_round or self.rounds_for_all_to_meet
        )

    @cached_property
    def rounds_for_all_to_meet(self) -> int:
        players = self._who_met(awaited(self.entrants.values()))
        return self.tournament.round + round_robin.rounds_left(players)

    @cached_property
    def away_with_games_left(self) -> list[Entrant]:
        """Those who forfeited or withdrew before they had met everyone who could still play."""
        able = [each for each in self.ranked if each.can_play]
        return [
            entrant
            for entrant, competitor in zip(able, self._who_met(able), strict=True)
            if not entrant.is_staying
            and any(other != entrant and other.pk not in competitor.met for other in able)
        ]

    def entrant_of(self, player_id: int | None) -> Entrant | None:
        return self._by_player.get(player_id) if player_id else None

    @cached_property
    def _by_player(self) -> dict[int | None, Entrant]:
        return {each.player_id: each for each in self.entrants.values()}

    def latest_of(self, entrant_id: int) -> list[PairingRow]:
        return self.rounds[-1].pairings_of(entrant_id) if self.rounds else []

    def live_pairing_of(self, entrant_id: int) -> PairingRow | None:
        return next((pairing for pairing in self.latest_of(entrant_id) if pairing.is_live), None)

    @cached_property
    def next_pairings(self) -> RoundPairings | None:
        """The next round. Those who sit it out play after all if there is no round without them."""
        ready = [each for each in self.staying if each.standing == Standing.IN]
        paired = self._pair(ready)
        return self._pair(self.staying) if paired is None and ready != self.staying else paired

    def _pair(self, entrants: Sequence[Entrant]) -> RoundPairings | None:
        if len(entrants) < 2:
            return None
        tournament, field = self.tournament, self._field(entrants)
        number = tournament.round + 1
        if tournament.is_swiss:
            return swiss.pair(field, tournament.seed + number, self.last_round - tournament.round)
        starters = [pk for pk in self.entrants if self.rounds and pk in self.rounds[0].results]
        table = tuple(starters or (each.id for each in field))
        return round_robin.pair(field, table, number - self._stopped_rounds)

    def _field(self, entrants: Sequence[Entrant]) -> tuple[Competitor, ...]:
        colours = defaultdict(list)
        for pairing in self.pairings:
            if pairing.leg == 1 and pairing.white_id and not pairing.was_stopped:
                colours[pairing.black_id].append(BLACK)
                colours[pairing.white_id].append(WHITE)
        return tuple(
            each._replace(
                half_points=int(2 * self.row_of[each.id].points),
                rank=self.row_of[each.id].rank,
                colours=tuple(colours[each.id]),
                byes=self._byes[each.id],
                missed_last=self._missed_last(each.id),
            )
            for each in self._who_met(entrants)
        )

    def _missed_last(self, entrant_id: int) -> bool:
        return bool(self.rounds) and entrant_id not in self.rounds[-1].results

    def _who_met(self, entrants: Sequence[Entrant]) -> list[Competitor]:
        """Return the entrants with only `met` filled in, which is quicker than `_field`."""
        enough = 1 if self.tournament.is_swiss else self.tournament.games

        def met(pk: int) -> frozenset[int]:
            return frozenset(other for other, n in self.games_with[pk].items() if n >= enough)

        return [Competitor(each.pk, met=met(each.pk)) for each in entrants]


def awaited(entrants: Collection[Entrant]) -> list[Entrant]:
    """Return who is still to play. No-shows count only if fewer than two others are left."""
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
    """Return the cached state of this revision. It is shared, so it must not be changed."""
    with _readers[hash(tournament.pk) % len(_readers)]:
        state = _cached.get(tournament.pk)
        if state is None or state.tournament.cache_key != tournament.cache_key:
            state = TournamentState.read(copy(tournament))
        _cache(state)
    return state


def _cache(state: TournamentState) -> None:
    with _cache_lock:
        _cached.pop(state.tournament.pk, None)
        while _cached and (
            len(_cached) >= MAX_CACHED
            or state.size + sum(each.size for each in _cached.values()) > MAX_CACHED_PAIRINGS
        ):
            del _cached[next(iter(_cached))]
        _cached[state.tournament.pk] = state
