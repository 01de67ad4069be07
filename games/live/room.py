"""A room: the sockets that one process holds for one game."""

from collections import Counter
from datetime import datetime
from typing import Protocol

from games.models import Game
from games.players.visitors import Visitor
from games.presenters import partials
from games.presenters.audience import Audience
from games.storage import presence
from games.storage.presence import Attendance
from games.storage.snapshot import Snapshot

_PING_SECONDS = 1.9


class Socket(Protocol):
    visitor: Visitor
    language: str
    revision: int  # The last revision that it was sent.
    pings: bool

    @property
    def is_visible(self) -> bool: ...

    async def push(self, html: str) -> None: ...

    async def close_for_reload(self) -> None: ...


class Room:
    def __init__(self, game: Game) -> None:
        self.game = game  # The latest revision seen.
        self.sockets: set[Socket] = set()
        self.attendance = Attendance()
        self.recorded: Counter[str] = Counter()
        self.left_at: dict[str, datetime] = {}  # When each role was last known to be here.
        self.told_of_queue: set[tuple[Socket, int]] = set()  # Each socket, with its revision then.
        self.check_at = 0.0
        self.checked_at = 0.0
        self.active_at = 0.0

    def is_behind(self, revision: int) -> bool:
        return any(socket.revision < revision for socket in self.sockets)

    def ask_for_check(self) -> None:
        """Schedule a check against the database, at most one per ping interval for the room."""
        self.check_at = min(self.check_at, self.checked_at + _PING_SECONDS)

    def is_pinged(self) -> bool:
        return all(socket.pings for socket in self.sockets)

    def is_held_open(self) -> bool:
        """Return whether a player's socket that never pings keeps this game from pausing."""
        silent = (socket.visitor.player_id for socket in self.sockets if not socket.pings)
        return self.game.can_pause and any(map(self.game.sides_of, silent))

    def has_hidden_page(self) -> bool:
        return any(self.recorded[role] for role in presence.HIDDEN_ROLES.values())

    def head_count(self) -> Counter[str]:
        count: Counter[str] = Counter()
        for socket in self.sockets:
            role = presence.role_in(self.game, socket.visitor.player_id)
            count[role] += 1
            if role in presence.HIDDEN_ROLES and not socket.is_visible:
                count[presence.HIDDEN_ROLES[role]] += 1
        return count

    def remove(self, socket: Socket, left_at: datetime) -> None:
        self.sockets.discard(socket)
        role = presence.role_in(self.game, socket.visitor.player_id)
        self.left_at[role] = max(left_at, self.left_at.get(role, left_at))

    async def show(self, snapshot: Snapshot) -> None:
        """Push a snapshot, rendered once per audience.

        A socket that missed a revision is skipped, unless the snapshot is full.
        """
        game = snapshot.game
        if game.revision >= self.game.revision:
            self.game = game
        rendered: dict[Audience, str] = {}
        for socket in list(self.sockets):
            missed = game.revision - socket.revision
            if missed == 1 or (missed > 1 and snapshot.is_full):
                audience = self._audience(socket, game)
                if audience not in rendered:
                    claim = partials.claim(game, self.attendance, audience)
                    rendered[audience] = partials.game(snapshot, audience) + claim
                socket.revision = game.revision
                await socket.push(rendered[audience])

    async def show_attendance(self, attendance: Attendance) -> None:
        if attendance == self.attendance:
            return
        self.attendance = attendance
        rendered: dict[Audience, str] = {}
        for socket in list(self.sockets):
            audience = self._audience(socket, self.game)
            if audience not in rendered:
                rendered[audience] = partials.attendance(self.game, attendance, audience)
            await socket.push(rendered[audience])

    async def show_queue_notice(self) -> None:
        """Tell each socket, once per revision, that the computer's move or hint is queued."""
        told, self.told_of_queue = self.told_of_queue, {(s, s.revision) for s in self.sockets}
        for socket, _ in self.told_of_queue - told:
            await socket.push(partials.queue_notice(self.game))

    async def send_full_state(self, socket: Socket, snapshot: Snapshot) -> None:
        """Send the whole state, whatever the socket has seen."""
        socket.revision = snapshot.game.revision
        audience = self._audience(socket, snapshot.game)
        await socket.push(partials.everything(snapshot, self.attendance, audience))

    @staticmethod
    def _audience(socket: Socket, game: Game) -> Audience:
        return Audience(game.sides_of(socket.visitor.player_id), socket.language)
