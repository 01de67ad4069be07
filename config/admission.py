"""Requests wait at the turnstile for Django, unless their client leaves or the wait is too long."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from config.turnstile import Ticket, turnstile
from games.views import busy
from games.views.manners import Form, manner_at, route_to

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Application = Callable[..., Awaitable[None]]


def by_turns(pages: Application) -> Application:
    async def application(scope: Any, receive: Receive, send: Any) -> None:
        route, called = route_to(scope["path"]), asyncio.Event()
        manner, early = manner_at(route), list[Message]()
        ticket = Ticket(manner.rank, called.set, route.kwargs.get("game_id") if route else None)

        async def from_the_start() -> Message:
            return early.pop(0) if early else await receive()

        try:
            if turnstile.must_wait(ticket) and not await _stays_until(called, receive, early):
                return
            if ticket.is_inside:
                await pages(scope, from_the_start, send)
            else:
                await _send_busy(scope, manner.form, send)
        finally:
            turnstile.leave(ticket)

    return application


async def _stays_until(called: asyncio.Event, receive: Receive, early: list[Message]) -> bool:
    async def read_until_gone() -> None:
        while (message := await receive())["type"] != "http.disconnect":
            early.append(message)
        called.set()

    reading = asyncio.create_task(read_until_gone())
    try:
        await called.wait()
        return not reading.done()
    finally:
        reading.cancel()


async def _send_busy(scope: Any, form: Form, send: Any) -> None:
    response = busy.answer(form, busy.language_of(scope), reloads=scope["method"] == "GET")
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
