"""The hub: relays changes to this process's rooms, and checks them against the database."""

import asyncio
import secrets
import time
from contextlib import suppress
from datetime import datetime

from games import metrics
from games.exceptions import NoSuchGame, Unavailable
from games.live.room import Room, Socket
from games.models import Game, Kind
from games.services import clocks, enqueue
from games.storage import broadcast, database, presence, rows
from games.storage.presence import Attendance
from games.storage.snapshot import Snapshot

_TICK_SECONDS = 0.5
# A push can be lost, so a room is compared with the database at each ping. For sockets that send
# none, it is also compared often while in use, and otherwise seldom.
_ACTIVE_FOR = 120
_CHECK_ACTIVE_EVERY = 3
_CHECK_IDLE_EVERY = 30
_CHECKS_PER_TICK = 500
_SILENCE_SHOWS_AFTER = 5.5  # Until then, a page that has lost its connection seems visible.


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self.database_is_down = False
        self._source = secrets.token_hex(8)
        self._listener = broadcast.Listener(broadcast.HUBS)
        self._recount: set[Room] = set()
        self._renewed_at = 0.0

    def enter(self, socket: Socket, game: Game) -> Room:
        if game.id not in self.rooms:
            self.rooms[game.id] = Room(game)
            self._listener.follow(broadcast.game_group(game.id))
        room = self.rooms[game.id]
        room.sockets.add(socket)
        room.active_at = time.monotonic()
        room.check_at = 0  # The game may have changed since it was read.
        self._recount.add(room)
        metrics.SOCKETS.inc()
        return room

    def leave(self, socket: Socket, room: Room, left_at: datetime) -> None:
        """Remove a socket. An empty room is kept until its departures are recorded."""
        room.remove(socket, left_at)
        metrics.SOCKETS.dec()
        self._recount.add(room)

    def recount(self, room: Room) -> None:
        """Mark the room's presence to be written at the next tick, if it has changed."""
        if room.game.tracks_presence and room.head_count() != room.recorded:
            self._recount.add(room)

    async def deliver(self, room: Room, snapshot: Snapshot) -> None:
        """Push a snapshot to the room, and schedule a check if any socket is still behind."""
        if (room.game.black_id, room.game.white_id) != (
            snapshot.game.black_id,
            snapshot.game.white_id,
        ):
            self._recount.add(room)
        elif snapshot.game.notifies or not snapshot.moves:
            self.recount(room)  # A page may have gone silent, and must then get a notification.
        if snapshot.game.notifies:
            asyncio.get_running_loop().call_later(_SILENCE_SHOWS_AFTER, self.recount, room)
        room.active_at = time.monotonic()
        room.check_at = min(room.check_at, room.active_at + _CHECK_ACTIVE_EVERY)
        await room.show(snapshot)
        if room.is_behind(snapshot.game.revision):
            room.check_at = 0

    async def reload(self, room: Room) -> None:
        try:
            await self.deliver(room, await database.run(Snapshot.load, room.game.id))
        except NoSuchGame:
            for socket in list(room.sockets):
                await socket.close_for_reload()

    async def keep_clock_running(self, room: Room) -> None:
        """Record that a one-device game's page is open, and resume its clock if it was paused."""
        with suppress(NoSuchGame, Unavailable):
            if resumed := await database.run(clocks.record_page_open, room.game):
                await self.deliver(room, resumed)

    async def listen(self) -> None:
        async for message in self._listener.messages():
            await self.handle_message(message)

    async def handle_message(self, message: broadcast.Message) -> None:
        if message["type"] == "devices.changed":
            await self._close_sockets_of(set(message["ids"]))
        elif message["type"] == "game.changed":
            room = self.rooms.get(message["id"])
            if room and room.is_behind(message["revision"]):
                await self.deliver(room, Snapshot.decode(message["snapshot"]))

    async def run_checks(self) -> None:
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            try:
                await self.record_presence()
                await self._check_rooms()
                await self._send_queue_notices()
                self.database_is_down = False
            except Unavailable:
                self.database_is_down = True

    async def _close_sockets_of(self, device_ids: set[int]) -> None:
        for socket in [socket for room in self.rooms.values() for socket in room.sockets]:
            if socket.visitor.device_id in device_ids:
                await socket.close_for_reload()

    async def record_presence(self) -> None:
        """Write the socket counts that have changed, and drop the rooms that are empty."""
        rooms, self._recount = self._recount, set()
        counts = {room: room.head_count() for room in rooms if room.game.tracks_presence}
        changed = {
            (room.game.id, role): count[role]
            for room, count in counts.items()
            for role in {*count, *room.recorded}
            if count[role] != room.recorded[role]
        }
        departures = {
            (room.game.id, role): left_at
            for room, count in counts.items()
            for role, left_at in room.left_at.items()
            if not count[role]
        }
        try:
            if changed:
                await database.run(presence.record, self._source, changed, departures)
        except Unavailable:
            self._recount |= rooms
            raise
        for room, count in counts.items():
            room.recorded, room.check_at = count, 0
        for room in rooms - self._recount:
            if not room.sockets and self.rooms.get(room.game.id) is room:
                del self.rooms[room.game.id]
                self._listener.unfollow(broadcast.game_group(room.game.id))
        if time.monotonic() - self._renewed_at > presence.RENEWAL.total_seconds() - _TICK_SECONDS:
            await database.run(presence.renew, self._source)
            self._renewed_at = time.monotonic()

    async def _check_rooms(self) -> None:
        """Compare the due rooms with the database in one batch, and reload any that is behind."""
        now = time.monotonic()
        due = [room for room in self.rooms.values() if room.check_at <= now]
        due = sorted(due, key=lambda room: room.check_at)[:_CHECKS_PER_TICK]
        if not due:
            return
        for room in due:
            is_active = now - room.active_at < _ACTIVE_FOR and not room.is_pinged()
            is_active |= room.is_held_open()
            room.checked_at = now
            room.check_at = now + (_CHECK_ACTIVE_EVERY if is_active else _CHECK_IDLE_EVERY)
        try:
            revisions, attendances = await database.run(_read_rooms, due)
            for room in due:
                revision = revisions.get(room.game.id)
                if revision is None or room.is_behind(revision):
                    await self.reload(room)
                if room.is_held_open():
                    await self.keep_clock_running(room)
                await room.show_attendance(attendances.get(room.game.id, Attendance()))
        except Unavailable:
            for room in due:
                room.check_at = 0
            raise

    async def _send_queue_notices(self) -> None:
        if any(room.game.kind == Kind.COMPUTER for room in self.rooms.values()):
            for game_id in await database.run(enqueue.delayed_game_ids):
                if room := self.rooms.get(game_id):
                    await room.show_queue_notice()


def _read_rooms(rooms: list[Room]) -> tuple[dict[str, int], dict[str, Attendance]]:
    found = rows.select_among(Game, ("id", "revision"), "id", [room.game.id for room in rooms])
    attendances = presence.attendances(room.game for room in rooms if room.game.tracks_presence)
    return {row[0]: row[1] for row in found}, attendances


hub = Hub()
