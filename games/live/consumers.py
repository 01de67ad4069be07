"""The game's WebSocket consumer, which receives JSON actions and sends HTML partials."""

import time
from contextlib import ExitStack, suppress
from datetime import datetime, timedelta
from http import HTTPStatus
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils import translation

from games import metrics
from games.exceptions import Refusal, Stale, TooFast, Unavailable
from games.live.handshake import Handshake, load_full_snapshot
from games.live.hub import hub
from games.live.room import Room
from games.players import rate_limits
from games.players.visitors import Visitor
from games.presenters import partials
from games.services import actions
from games.services.perform import perform
from games.storage import database, steady_time

# Close codes.
RELOAD = 4000  # The page's device was signed out, or its game was deleted.
OUTDATED = 4001  # The page is of another release. It sends its move by HTTP, then reloads.
TOO_FAST = 4429
TRY_AGAIN_LATER = 1013  # Before the handshake is accepted, this is sent as HTTP 503.
_ABNORMAL_CLOSURE = 1006

_NOTICED_WITHIN = 47  # Seconds in which the server's own pings detect a lost socket.
_SILENT_AFTER = 5  # A player's page pings every two seconds while it is visible.

MAX_REFUSED_IN_A_ROW = 2000  # Even refusing takes time, so a flood that goes on is cut off.


class GameConsumer(AsyncWebsocketConsumer):
    """One page's socket. It has no channel of its own: the hub has one for the whole process."""

    room: Room
    rate_key: rate_limits.RateKey
    visitor = Visitor()
    language = "en"
    revision = -1
    pings = False

    _refused_in_a_row = 0
    _heard_at = 0.0
    _was_lost = False
    _is_hidden = False

    @property
    def is_visible(self) -> bool:
        is_silent = self.pings and time.monotonic() - self._heard_at > _SILENT_AFTER
        return not (self._is_hidden or is_silent)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # This replaces Channels' dispatch loop, which makes a task of each message and runs on
        # Django's one shared thread, where any slow query delays it.
        self.scope, self.base_send = scope, send
        await receive()
        with ExitStack() as on_leaving:
            if not await self._enter(on_leaving):
                return
            while (message := await receive())["type"] == "websocket.receive":
                await self.receive(message.get("text"), message.get("bytes"))
                if self._refused_in_a_row > MAX_REFUSED_IN_A_ROW:
                    await self.close(TOO_FAST)
                    return
            self._was_lost = message.get("code") == _ABNORMAL_CLOSURE

    def _left_at(self) -> datetime:
        """Return when the page left. If a pinging page was lost, that is when it fell silent."""
        silence = time.monotonic() - self._heard_at if self.pings and self._was_lost else 0
        return steady_time.now() - timedelta(seconds=min(silence, _NOTICED_WITHIN))

    async def _enter(self, on_leaving: ExitStack) -> bool:
        """Check the handshake, join the room and send the game. Return False if it is refused."""
        if (handshake := Handshake.read(self.scope)) is None:
            await self.close()
            return False
        if handshake.is_outdated:
            await self.accept()
            await self.close(OUTDATED)
            return False
        self.language, self.pings = handshake.language, handshake.pings
        self._heard_at = time.monotonic()
        try:
            self.visitor, self.rate_key, snapshot = await database.run(handshake.load)
            on_leaving.enter_context(rate_limits.SOCKETS.held_by(self.rate_key))
        except TooFast as refusal:
            await self.accept()  # A refused handshake cannot say why.
            await self._refuse("", refusal)
            await self.close(TOO_FAST)
            return False
        except Refusal as refusal:
            await self.close(TRY_AGAIN_LATER if isinstance(refusal, Unavailable) else None)
            return False
        await self.accept()
        self.room = hub.enter(self, snapshot.game)
        on_leaving.callback(lambda: hub.leave(self, self.room, self._left_at()))
        await self.room.send_full_state(self, snapshot)
        await self._update_visibility(handshake.is_hidden)
        return True

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        action_id, self._heard_at = "", time.monotonic()
        try:
            try:
                data = bytes_data or (text_data or "").encode()
                fields = actions.decode(data)
                action_id = actions.read_id(fields)
                actions.check_size(len(data))
            finally:  # Malformed messages count too. Checking last lets a refusal name its action.
                self._check_rate_limit()
            if fields.get("action") == "ping":
                self.pings = True
                self.room.ask_for_check()
                await self.push(partials.pong(healthy=not hub.database_is_down))
                await self._update_visibility(bool(fields.get("hidden")))
                return
            await self._act(fields)
        except Refusal as refusal:
            if isinstance(refusal, Stale):
                with suppress(Unavailable):
                    await hub.reload(self.room)
            await self._refuse(action_id, refusal)
        else:
            await self.push(partials.ack(action_id, HTTPStatus.OK))

    async def _update_visibility(self, is_hidden: bool) -> None:
        """Record whether the page is hidden. A visible one keeps a one-device clock running."""
        game, self._is_hidden = self.room.game, is_hidden
        if is_hidden or self.room.has_hidden_page():
            hub.recount(self.room)
        if game.can_pause and not is_hidden and game.sides_of(self.visitor.player_id):
            await hub.keep_clock_running(self.room)

    def _check_rate_limit(self) -> None:
        self._refused_in_a_row += 1
        rate_limits.ACTIONS.consume(self.rate_key)
        self._refused_in_a_row = 0

    async def _act(self, fields: dict[str, Any]) -> None:
        room, began = self.room, time.perf_counter()
        rate_limits.consume_for_action(self.rate_key, fields.get("action"))
        if fields.get("action") == "sync":
            await room.send_full_state(
                self, await database.run(load_full_snapshot, room.game.id, self.rate_key)
            )
            await self._update_visibility(bool(fields.get("hidden")))
            return
        action = actions.read_action(fields)
        snapshot = await database.run(perform, room.game.id, self.visitor.device_id, action)
        # The sender sees the result before the acknowledgement, even if Redis is down.
        await hub.deliver(room, snapshot)
        if self.revision < snapshot.game.revision:
            with suppress(Unavailable):
                await hub.reload(room)
        if action.move:
            metrics.MOVE_SECONDS.observe(time.perf_counter() - began)

    async def _refuse(self, action_id: str, refusal: Refusal) -> None:
        with translation.override(self.language):
            reason = str(refusal)
        await self.push(partials.ack(action_id, refusal.status, reason))

    async def push(self, html: str) -> None:
        # One socket that has just closed must not keep the others from their push.
        with suppress(Exception):
            await self.send(text_data=html)

    async def close_for_reload(self) -> None:
        with suppress(Exception):
            await self.close(RELOAD)
