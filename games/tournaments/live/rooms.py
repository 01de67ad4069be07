"""Pushes changes to this process's tournament sockets. One query polls all their tournaments."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Protocol

from django.template.loader import render_to_string
from django.utils import translation

from games.exceptions import Unavailable
from games.storage import database
from games.storage.outage import DATABASE_ERRORS
from games.tournaments.models import Tournament
from games.tournaments.presenters.personal import present_call, present_news
from games.tournaments.state import TournamentState, state_of

_TICK_SECONDS = 0.1
# The more pages there are, the less often they get new standings. A call to a game never waits.
_SECONDS_A_PAGE = 0.02

_reader = ThreadPoolExecutor(1, "tournaments")  # Each thread would keep a connection.


class Socket(Protocol):
    player_id: int | None
    language: str
    wants_news: bool
    call: dict[str, Any] | None  # This is the last call to a game that was sent.
    cache_key: str  # It identifies the last update that was sent.

    async def send_json(self, message: dict[str, Any]) -> None: ...

    async def reload(self) -> None: ...


class TournamentRoom:
    def __init__(self, state: TournamentState) -> None:
        self.state = state
        self.sockets: set[Socket] = set()
        self._news_at = 0.0
        self._sending: asyncio.Task[None] | None = None

    async def call_players(self, sockets: list[Socket]) -> None:
        for socket in sockets:
            entrant = self.state.entrant_of(socket.player_id)
            if (call := present_call(self.state, entrant)) != socket.call:
                if socket.call is not None and call["game"]:
                    self._delay_news()  # That page is about to leave, and needs no standings.
                socket.call = call
                await socket.send_json(call)

    def send_news_if_due(self, tasks: asyncio.TaskGroup) -> None:
        is_busy = self._sending and not self._sending.done()
        if not is_busy and time.monotonic() >= self._news_at and self._behind():
            self._delay_news()
            self._sending = tasks.create_task(self._send_news())

    async def _send_news(self) -> None:
        state = self.state
        for socket in self._behind():
            if self.state.tournament.round != state.tournament.round:
                return
            if socket in self.sockets:
                # Use a thread, since the first rendering after a change is slow.
                html = await asyncio.to_thread(_render_news, state, socket)
                socket.cache_key = state.tournament.cache_key
                await socket.send_json({"news": html})

    def _behind(self) -> list[Socket]:
        cache_key = self.state.tournament.cache_key
        return [each for each in self.sockets if each.wants_news and each.cache_key != cache_key]

    def _delay_news(self) -> None:
        self._news_at = time.monotonic() + _SECONDS_A_PAGE * len(self.sockets)


_rooms: dict[str, TournamentRoom] = {}


def enter(socket: Socket, state: TournamentState) -> TournamentRoom:
    room = _rooms.setdefault(state.tournament.pk, TournamentRoom(state))
    if state.tournament.revision > room.state.tournament.revision:
        room.state = state
    room.sockets.add(socket)
    return room


def leave(socket: Socket, room: TournamentRoom) -> None:
    room.sockets.discard(socket)
    if not room.sockets:
        del _rooms[room.state.tournament.pk]


async def run() -> None:
    async with asyncio.TaskGroup() as tasks:
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            if watched := dict(_rooms):
                with suppress(Unavailable):
                    await _catch_up(watched, tasks)


async def _catch_up(watched: dict[str, TournamentRoom], tasks: asyncio.TaskGroup) -> None:
    tournaments = await database.run(Tournament.objects.in_bulk, list(watched))
    for tournament_id, room in watched.items():
        if (tournament := tournaments.get(tournament_id)) is None:
            for socket in list(room.sockets):
                await socket.reload()
            continue
        if tournament.cache_key != room.state.tournament.cache_key:
            room.state = await asyncio.wrap_future(_reader.submit(_read, tournament))
        await room.call_players(list(room.sockets))
        room.send_news_if_due(tasks)


def _read(tournament: Tournament) -> TournamentState:
    """Read the state off the database threads, where moves would wait behind a large one."""
    try:
        with database.request_connection():
            return state_of(tournament)
    except DATABASE_ERRORS as error:
        raise Unavailable from error


def _render_news(state: TournamentState, socket: Socket) -> str:
    with translation.override(socket.language):
        context = present_news(state, socket.player_id)
        return render_to_string("tournaments/partials/news.html", context)
