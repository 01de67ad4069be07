"""The game's socket: JSON actions in, HTML partials out."""

from contextlib import suppress
from http import HTTPStatus
from typing import Any

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer

from games import actions, database
from games.commands.perform import perform
from games.live.handshake import Handshake
from games.live.hub import hub
from games.live.room import Room
from games.presenters import partials
from games.refusals import NoSuchGame, Refusal, Stale, Unavailable
from games.snapshot import Snapshot
from games.visitors import Visitor

RELOAD = 4000  # The close code that tells a page that its visitor or its game is no more.


class GameConsumer(AsyncWebsocketConsumer):
    # No layer has this name: the hub holds one channel for all the sockets of the process.
    channel_layer_alias = "none"

    room: Room | None = None
    visitor = Visitor()
    language = "en"
    revision = -1

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The stock handlers hop to Django's one shared thread, where any slow query delays them.
        if message["type"] == "websocket.connect":
            await self.connect()
        elif message["type"] == "websocket.receive":
            await self.receive(message.get("text"), message.get("bytes"))
        else:
            raise StopConsumer

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self.room:
                hub.leave(self, self.room)

    async def connect(self) -> None:
        handshake = Handshake.read(self.scope)
        try:
            if handshake is None:
                raise NoSuchGame
            self.visitor, snapshot = await database.run(handshake.load)
        except Refusal:
            await self.close()
            return
        self.language = handshake.language
        await self.accept()
        self.room = await hub.enter(self, snapshot)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.room is None:
            return None
        data = bytes_data or (text_data or "").encode()
        action_id = ""
        try:
            fields = actions.decode(data)
            action_id = actions.read_id(fields)
            actions.check_size(len(data))
            if fields.get("action") == "ping":
                self.room.check_at = 0
                await self.push(partials.pong(healthy=not hub.database_is_away))
                return
            await self._act(self.room, fields)
        except Refusal as refusal:
            if isinstance(refusal, Stale):
                with suppress(Unavailable):
                    await hub.reload(self.room)
            await self.push(partials.ack(action_id, refusal.status, refusal, self.language))
        else:
            await self.push(partials.ack(action_id, HTTPStatus.OK))

    async def _act(self, room: Room, fields: dict[str, Any]) -> None:
        game_id = room.game.id
        if fields.get("action") == "sync":
            await room.welcome(self, await database.run(Snapshot.load, game_id))
            return
        action = actions.read_action(fields)
        snapshot = await database.run(perform, game_id, self.visitor.device_id, action)
        # The sender sees the result before the acknowledgement, even if the layer is away.
        await hub.deliver(room, snapshot)
        if self.revision < snapshot.game.revision:
            with suppress(Unavailable):
                await hub.reload(room)

    async def push(self, html: str) -> None:
        # One socket that has just closed must not keep the others from their push.
        with suppress(Exception):
            await self.send(text_data=html)

    async def dismiss(self) -> None:
        with suppress(Exception):
            await self.close(RELOAD)
