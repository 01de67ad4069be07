"""A few at a time, the most urgent first, and nobody kept waiting long."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from games.operations import metrics
from games.views.manners import Rank

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Terms:
    places: int  # It enters while fewer than this many, of any rank, are inside.
    line: int  # How many may wait.
    patience: float  # For how many seconds.


# Each request inside has a thread and a connection. The pool's 16 also serve the four threads
# of games.storage.database. A page gives up on a move, a socket or a poll after four seconds.
TERMS = {
    Rank.MOVE: Terms(places=12, line=500, patience=3),
    Rank.SOCKET: Terms(places=10, line=2000, patience=3),
    Rank.PAGE: Terms(places=8, line=300, patience=5),
    Rank.POLL: Terms(places=4, line=100, patience=1),
}
# One game that a frozen process holds must not take up the places of all the others.
PLACES_FOR_A_GAME = 3

_CALM_AFTER = 10  # Seconds in which nobody was turned away.


@dataclass(eq=False)
class Ticket:
    rank: Rank
    on_verdict: Callable[[], None]  # After a wait: it is then inside, or turned away.
    game_id: str | None = None
    is_inside: bool = False


class Turnstile:
    def __init__(self) -> None:
        self._lines: dict[Rank, dict[Ticket, asyncio.TimerHandle]] = {rank: {} for rank in Rank}
        self._inside = 0
        self._inside_for: Counter[str | None] = Counter()
        self._turned_away = 0
        self._turned_away_at = 0.0

    def must_wait(self, ticket: Ticket) -> bool:
        """Presents a ticket. If it need not wait, it is inside or turned away already."""
        if self._has_room(ticket.rank) and self._game_has_room(ticket):
            self._admit(ticket)
        elif not self.turns_away(ticket.rank):
            patience, loop = TERMS[ticket.rank].patience, asyncio.get_running_loop()
            self._lines[ticket.rank][ticket] = loop.call_later(patience, self._give_up, ticket)
            return True
        return False

    def turns_away(self, rank: Rank) -> bool:
        """Whether it would be useless to join that line. If so, this counts as a refusal."""
        is_useless = len(self._lines[rank]) >= TERMS[rank].line
        is_useless |= rank is Rank.POLL and bool(self._lines[Rank.SOCKET])
        if is_useless:
            self._count_refusal(rank)
        return is_useless

    def leave(self, ticket: Ticket) -> None:
        """From inside or from its line. Leaving twice changes nothing."""
        if timer := self._lines[ticket.rank].pop(ticket, None):
            timer.cancel()
        if ticket.is_inside:
            ticket.is_inside = False
            self._inside -= 1
            self._inside_for -= Counter([ticket.game_id])
            self._call_next()

    def _call_next(self) -> None:
        for rank, line in self._lines.items():
            while self._has_room(rank) and (
                ticket := next(filter(self._game_has_room, line), None)
            ):
                line.pop(ticket).cancel()
                self._admit(ticket)
                asyncio.get_running_loop().call_soon(ticket.on_verdict)

    def _has_room(self, rank: Rank) -> bool:
        return self._inside < TERMS[rank].places

    def _game_has_room(self, ticket: Ticket) -> bool:
        return ticket.game_id is None or self._inside_for[ticket.game_id] < PLACES_FOR_A_GAME

    def _admit(self, ticket: Ticket) -> None:
        self._inside += 1
        self._inside_for[ticket.game_id] += 1
        ticket.is_inside = True

    def _give_up(self, ticket: Ticket) -> None:
        self.leave(ticket)
        self._count_refusal(ticket.rank)
        ticket.on_verdict()

    def _count_refusal(self, rank: Rank) -> None:
        metrics.TURNED_AWAY.labels(rank.name.lower()).inc()
        self._turned_away += 1
        self._turned_away_at = time.monotonic()
        if self._turned_away == 1:
            logger.warning("too busy: turning requests away")
            self._report_once_calm()

    def _report_once_calm(self) -> None:
        if (left := self._turned_away_at + _CALM_AFTER - time.monotonic()) > 0:
            asyncio.get_running_loop().call_later(left, self._report_once_calm)
        else:
            logger.warning("no longer too busy, after turning %d away", self._turned_away)
            self._turned_away = 0


turnstile = Turnstile()
