"""Acts on games that have ended, and starts the rounds that follow by themselves."""

import asyncio
from contextlib import suppress

from games.exceptions import Conflict, Unavailable
from games.storage import database, steady_time
from games.storage.outage import skip_if_locked
from games.tournaments.exceptions import NoSuchTournament
from games.tournaments.models import Pairing, Tournament
from games.tournaments.services import rounds
from games.tournaments.services.change import JUST_ENDED, catch_up, changing
from games.tournaments.state import TournamentState, state_of

_SWEEP_SECONDS = 0.5


async def run() -> None:
    while True:
        with suppress(Unavailable):
            for state in await database.run(sweep):
                await asyncio.to_thread(getattr, state, "next_pairings")  # It would hold up moves.
                await database.run(start_if_due, state.tournament.pk)
        await asyncio.sleep(_SWEEP_SECONDS)


def sweep() -> list[TournamentState]:
    """Act on ended games, and return the tournaments whose next round is due."""
    with_ended_games = (
        Pairing.objects.filter(JUST_ENDED).order_by().values_list("tournament", flat=True)
    )
    for tournament_id in set(with_ended_games):
        with suppress(NoSuchTournament), skip_if_locked():
            catch_up(tournament_id)
    due = Tournament.objects.filter(next_round_at__lte=steady_time.now())
    return [state_of(tournament) for tournament in due]


def start_if_due(tournament_id: str) -> None:
    """Start the next round, unless another process has just done so."""
    with suppress(NoSuchTournament), skip_if_locked(), changing(tournament_id) as tournament:
        if tournament.next_round_at and tournament.next_round_at <= steady_time.now():
            with suppress(Conflict):
                rounds.start_round(tournament)
