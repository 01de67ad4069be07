"""A waiting page's socket. It is told of its player's game, and of the standings if it asks."""

import json
from contextlib import ExitStack, suppress
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer

from games.exceptions import Refusal, TooFast, Unavailable
from games.live.consumers import OUTDATED, RELOAD, TOO_FAST, TRY_AGAIN_LATER
from games.live.handshake import Handshake
from games.players import rate_limits
from games.players.visitors import Visitor
from games.storage import database
from games.tournaments.live import rooms
from games.tournaments.state import TournamentState, find_state


class TournamentConsumer(AsyncWebsocketConsumer):
    player_id: int | None = None
    language = "en"
    wants_news = False
    call: dict[str, Any] | None = None
    cache_key = ""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send  # This skips Django's shared thread.
        await receive()
        with ExitStack() as on_leaving:
            if (rate_key := await self._enter(on_leaving)) is None:
                return
            while (await receive())["type"] == "websocket.receive":  # Whatever it says is a ping.
                try:
                    rate_limits.ACTIONS.consume(rate_key)
                except TooFast:
                    await self.close(TOO_FAST)
                    return
                await self.send_json({})

    async def _enter(self, on_leaving: ExitStack) -> rate_limits.RateKey | None:
        if (handshake := Handshake.read(self.scope, "t")) is None:
            await self.close()
            return None
        if handshake.is_outdated:
            await self.accept()
            await self.close(OUTDATED)
            return None
        try:
            visitor, rate_key, state = await database.run(_load, handshake)
            on_leaving.enter_context(rate_limits.SOCKETS.held_by(rate_key))
        except Refusal as refusal:
            await self.close(TRY_AGAIN_LATER if isinstance(refusal, Unavailable) else None)
            return None
        self.player_id, self.language = visitor.player_id, handshake.language
        self.cache_key = handshake.query.get("edition", "")
        self.wants_news = bool(self.cache_key)
        await self.accept()
        room = rooms.enter(self, state)
        on_leaving.callback(rooms.leave, self, room)
        await room.call_players([self])
        return rate_key

    async def send_json(self, message: dict[str, Any]) -> None:
        # One socket that has just closed must not keep the others from their news.
        with suppress(Exception):
            await self.send(text_data=json.dumps(message, ensure_ascii=False))

    async def reload(self) -> None:
        with suppress(Exception):
            await self.close(RELOAD)


def _load(handshake: Handshake) -> tuple[Visitor, rate_limits.RateKey, TournamentState]:
    return *handshake.identify(), find_state(handshake.room_id)
