"""A waiting page's socket. It is told of its player's game, and of the standings if it asks."""

import json
from contextlib import ExitStack, suppress
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer

from games.access import limits
from games.access.visitors import Visitor
from games.live.consumers import RELOAD, TOO_FAST, TRY_AGAIN_LATER
from games.live.handshake import Handshake
from games.refusals import Refusal, TooFast, Unavailable
from games.storage import database
from games.tournaments.live import halls
from games.tournaments.sheet import Sheet, find_sheet


class TournamentConsumer(AsyncWebsocketConsumer):
    player_id: int | None = None
    language = "en"
    wants_news = False
    call: dict[str, Any] | None = None
    edition = ""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send  # Off Django's shared thread, as a game's is.
        await receive()
        with ExitStack() as on_leaving:
            if (spender := await self._enter(on_leaving)) is None:
                return
            while (await receive())["type"] == "websocket.receive":  # Whatever it says is a ping.
                try:
                    limits.ACTIONS.spend(spender)
                except TooFast:
                    await self.close(TOO_FAST)
                    return
                await self.tell({})

    async def _enter(self, on_leaving: ExitStack) -> limits.Spender | None:
        if (handshake := Handshake.read(self.scope, "t")) is None:
            await self.close()
            return None
        try:
            visitor, spender, sheet = await database.run(_load, handshake)
            on_leaving.enter_context(limits.SOCKETS.held_by(spender))
        except Refusal as refusal:
            await self.close(TRY_AGAIN_LATER if isinstance(refusal, Unavailable) else None)
            return None
        self.player_id, self.language = visitor.player_id, handshake.language
        self.edition = handshake.query.get("edition", "")
        self.wants_news = bool(self.edition)
        await self.accept()
        hall = halls.enter(self, sheet)
        on_leaving.callback(halls.leave, self, hall)
        await hall.call_players([self])
        return spender

    async def tell(self, message: dict[str, Any]) -> None:
        # One socket that has just closed must not keep the others from their news.
        with suppress(Exception):
            await self.send(text_data=json.dumps(message, ensure_ascii=False))

    async def dismiss(self) -> None:
        with suppress(Exception):
            await self.close(RELOAD)


def _load(handshake: Handshake) -> tuple[Visitor, limits.Spender, Sheet]:
    return *handshake.identify(), find_sheet(handshake.room_id)
