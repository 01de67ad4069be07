"""A few at a time, the most urgent first, and nobody kept waiting long."""

import asyncio
import logging
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from games import metrics
from games.views.options import Priority

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Limits:
    places: int  # It enters while fewer than this many, of any priority, are inside.
    line: int  # How many may wait.
    patience: float  # For how many seconds.


# Each request inside has a thread and a connection. The pool's 16 also serve the four threads
# of games.storage.database. A page gives up on a move, a socket or a poll after four seconds.
LIMITS = {
    Priority.MOVE: Limits(places=12, line=500, patience=3),
    Priority.SOCKET: Limits(places=10, line=2000, patience=3),
    Priority.PAGE: Limits(places=8, line=300, patience=5),
    Priority.POLL: Limits(places=4, line=100, patience=1),
    Priority.HEAVY: Limits(places=4, line=100, patience=30),
}
# One game that a frozen process holds must not take up the places of all the others.
PLACES_FOR_A_GAME = 3
PAGES_FOR_A_GAME = 1  # A long game's are slow, and its watchers must leave places for its moves.
PLACES_FOR_A_CLIENT = 2  # Besides moves, sockets and heavy work.
HEAVY_SHARE = 0.5  # Of the process's time.

_CALM_AFTER = 10  # Seconds in which nobody was turned away.


class Client(NamedTuple):
    address: str
    cookie: str  # Empty on a first visit.


@dataclass(eq=False)
class Ticket:
    priority: Priority
    on_verdict: Callable[[], None]  # After a wait: it is then inside, or turned away.
    game_id: str | None = None
    client: Client | None = None
    continues: bool = False  # An answer that has begun, and so cannot be turned away.
    is_inside: bool = False
    entered_at: float = 0
    cpu_seconds: float = 0  # What it used inside.


class RequestQueue:
    def __init__(self) -> None:
        self._lines: dict[Priority, dict[Ticket, asyncio.TimerHandle | None]] = {
            priority: {} for priority in Priority
        }
        self._inside = 0
        self._inside_for: Counter[object] = Counter()
        self._has_heavy_work = False  # Inside, or in the pause that follows it.
        self._turned_away = 0
        self._turned_away_at = 0.0

    def must_wait(self, ticket: Ticket) -> bool:
        """Presents a ticket. If it need not wait, it is inside or turned away already."""
        line = self._lines[ticket.priority]
        if self._has_room(ticket.priority) and self._has_own_room(ticket):
            self._admit(ticket)
        elif ticket.continues:
            line[ticket] = None
        elif self._makes_room_for(ticket) or not self.is_full(ticket.priority):
            patience, loop = LIMITS[ticket.priority].patience, asyncio.get_running_loop()
            line[ticket] = loop.call_later(patience, self._give_up, ticket)
        else:
            self.count_refusal(ticket.priority)
        return ticket in line

    def is_full(self, priority: Priority) -> bool:
        """Whether a request of this priority would be refused. Polls give way to sockets."""
        if priority is Priority.POLL and self._lines[Priority.SOCKET]:
            return True
        return len(self._lines[priority]) >= LIMITS[priority].line

    def leave(self, ticket: Ticket) -> None:
        """From inside or from its line. Leaving twice changes nothing."""
        if timer := self._lines[ticket.priority].pop(ticket, None):
            timer.cancel()
        if ticket.is_inside:
            ticket.is_inside = False
            self._inside -= 1
            self._inside_for -= Counter(_limits_on(ticket).keys())
            self._send_to_the_back(ticket)
            if ticket.priority is Priority.HEAVY:
                pause = ticket.entered_at + ticket.cpu_seconds / HEAVY_SHARE - time.monotonic()
                asyncio.get_running_loop().call_later(pause, self._end_pause)
            self._call_next()

    def _end_pause(self) -> None:
        self._has_heavy_work = False
        self._call_next()

    def _send_to_the_back(self, served: Ticket) -> None:
        """Addresses take turns, and so do the clients at one, however much each has asked for."""
        if client := served.client:
            line = self._lines[served.priority]
            neighbours = [t for t in line if t.client and t.client.address == client.address]
            for ticket in sorted(neighbours, key=lambda each: each.client == client):
                line[ticket] = line.pop(ticket)

    def _makes_room_for(self, ticket: Ticket) -> bool:
        """In a full line, at the cost of the address with most of it, or else of a neighbour."""
        line, own = self._lines[ticket.priority], ticket.client
        if own is None or len(line) < LIMITS[ticket.priority].line:
            return False
        by_address, by_client = defaultdict(list), defaultdict(list)
        for each in line:
            if each.client:
                by_address[each.client.address].append(each)
                if each.client.address == own.address:
                    by_client[each.client.cookie].append(each)
        for shares, name in ((by_address, own.address), (by_client, own.cookie)):
            largest = max(shares.values(), key=len, default=[])
            if len(largest) > len(shares[name]) + 1:
                if last := next((each for each in reversed(largest) if not each.continues), None):
                    self._give_up(last)
                return True
        return False

    def _call_next(self) -> None:
        for priority, line in self._lines.items():
            while self._has_room(priority) and (
                ticket := next(filter(self._has_own_room, line), None)
            ):
                if timer := line.pop(ticket):
                    timer.cancel()
                self._admit(ticket)
                asyncio.get_running_loop().call_soon(ticket.on_verdict)

    def _has_room(self, priority: Priority) -> bool:
        is_closed = priority is Priority.HEAVY and self._has_heavy_work
        return self._inside < LIMITS[priority].places and not is_closed

    def _has_own_room(self, ticket: Ticket) -> bool:
        return all(self._inside_for[key] < most for key, most in _limits_on(ticket).items())

    def _admit(self, ticket: Ticket) -> None:
        self._inside += 1
        self._inside_for.update(_limits_on(ticket).keys())
        self._has_heavy_work |= ticket.priority is Priority.HEAVY
        ticket.is_inside, ticket.entered_at = True, time.monotonic()

    def _give_up(self, ticket: Ticket) -> None:
        self.leave(ticket)
        self.count_refusal(ticket.priority)
        ticket.on_verdict()

    def count_refusal(self, priority: Priority) -> None:
        metrics.TURNED_AWAY.labels(priority.name.lower()).inc()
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


def _limits_on(ticket: Ticket) -> dict[object, int]:
    limits: dict[object, int] = {ticket.game_id: PLACES_FOR_A_GAME} if ticket.game_id else {}
    if ticket.game_id and ticket.priority is Priority.PAGE:
        limits[ticket.game_id, Priority.PAGE] = PAGES_FOR_A_GAME
    if ticket.client and ticket.priority in (Priority.PAGE, Priority.POLL):
        limits[ticket.client] = PLACES_FOR_A_CLIENT
    return limits


request_queue = RequestQueue()
