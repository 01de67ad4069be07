"""The one write path: lock a tournament, change it, and act on whatever follows."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import timedelta
from math import comb

from django.db import transaction
from django.db.models import Q

from engine.rules import Rules
from games.models import NO_RESULT
from games.services.create import Participant, create_games
from games.storage import steady_time
from games.tournaments import codes
from games.tournaments.exceptions import NoSuchTournament
from games.tournaments.models import Entrant, Pairing, Stage, Standing, Status, Tournament
from games.tournaments.state import awaited

_UNSETTLED = ~Q(stage=Stage.SETTLED)  # In the words of its index.
# A live pairing with no game has had it deleted.
NEWS = _UNSETTLED & (Q(stage=Stage.ENDED) | Q(stage=Stage.LIVE, game=None))


@contextmanager
def changing(tournament_id: str) -> Iterator[Tournament]:
    with transaction.atomic():
        found = Tournament.objects.filter(pk=tournament_id).select_for_update(no_key=True)
        if (tournament := found.first()) is None:
            raise NoSuchTournament
        _settle(tournament)
        yield tournament
        _settle(tournament)
        _plan_next_round(tournament)
        tournament.renew()
        tournament.save(force_update=True)


def catch_up(tournament_id: str) -> Tournament:
    """A game's end writes only its own pairing, so that no move waits for this lock."""
    with changing(tournament_id) as tournament:
        return tournament


def free_code() -> str:
    """Tournaments and places share one form, so no code may stand for both."""
    while True:
        code = codes.new_code()
        if not any(kind.objects.filter(code=code).exists() for kind in (Tournament, Entrant)):
            return code


def close(tournament: Tournament) -> None:
    tournament.status, tournament.code, tournament.next_round_at = Status.FINISHED, None, None
    tournament.entrants.filter(code__isnull=False).update(code=None)


def begin_games(
    tournament: Tournament, pairings: Sequence[Pairing], entrants: Mapping[int, Entrant]
) -> None:
    """The caller saves the pairings."""

    def sitter(entrant_id: int | None) -> Participant:
        assert entrant_id
        return Participant(entrants[entrant_id].player_id, entrants[entrant_id].name)

    games = create_games(
        [(sitter(each.black_id), sitter(each.white_id)) for each in pairings],
        rules=Rules.parse(tournament.rules),
        time_control=tournament.time_control,
        tournament=tournament.pk,
    )
    for pairing, game in zip(pairings, games, strict=True):
        pairing.game, pairing.stage = game, Stage.LIVE


def _settle(tournament: Tournament) -> None:
    pairings = tournament.latest_pairings
    if not (news := list(pairings.filter(NEWS))):
        return
    tournament.renew()
    settled = pairings.filter(pk__in=[each.pk for each in news])
    settled.filter(played="").update(played=NO_RESULT)
    settled.update(stage=Stage.SETTLED)
    no_shows = [
        each.white_id if each.played == "black" else each.black_id
        for each in news
        if each.is_forfeit
    ]
    staying = (Standing.IN, Standing.RESTING)
    Entrant.objects.filter(pk__in=no_shows, standing__in=staying).update(standing=Standing.ABSENT)
    if tournament.games == 2:
        boards = [each.board for each in news]
        _begin_second_games(
            tournament, list(pairings.filter(stage=Stage.WAITING, board__in=boards))
        )


def _begin_second_games(tournament: Tournament, seconds: Sequence[Pairing]) -> None:
    """Whoever has gone since the first game forfeits the second."""
    entrants = tournament.entrants.in_bulk()
    for pairing in seconds:
        seats = {"black": pairing.black_id, "white": pairing.white_id}
        here = [side for side, pk in seats.items() if pk and entrants[pk].is_staying]
        if len(here) < 2:
            pairing.played = here[0] if here else NO_RESULT
            pairing.stage, pairing.is_forfeit = Stage.SETTLED, True
    begin_games(tournament, [each for each in seconds if not each.played], entrants)
    Pairing.objects.bulk_update(seconds, ["game", "stage", "played", "is_forfeit"])


def _plan_next_round(tournament: Tournament) -> None:
    """Between rounds: finishes after the last, or sets the time of the next."""
    is_due = False
    unsettled = tournament.latest_pairings.filter(_UNSETTLED)
    if tournament.status == Status.PLAYING and not unsettled.exists():
        entrants = list(tournament.entrants.all())
        if _was_last_round(tournament, entrants):
            close(tournament)
        else:
            ready = [each for each in entrants if each.standing == Standing.IN]
            is_due = bool(tournament.pause_seconds) and len(ready) >= 2
    if not is_due:
        tournament.next_round_at = None
    elif tournament.next_round_at is None:
        tournament.next_round_at = steady_time.now() + timedelta(seconds=tournament.pause_seconds)


def _was_last_round(tournament: Tournament, entrants: Sequence[Entrant]) -> bool:
    """Agree with `TournamentState.last_round`, without reading all of it under the lock."""
    if tournament.last_round and tournament.round >= tournament.last_round:
        return True
    if tournament.is_swiss:
        return False
    players = awaited(entrants)
    if tournament.round < len(players) - 1:
        return False
    meetings = tournament.pairings.filter(leg=1, black__in=players, white__in=players)
    return meetings.count() >= comb(len(players), 2)
