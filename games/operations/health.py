"""Whether this process can do its work."""

import asyncio
from http import HTTPStatus

from games.models import Pulse
from games.refusals import Unavailable
from games.storage import broadcast, database

_PATIENCE = 4


async def report() -> tuple[HTTPStatus, str]:
    """Goes by way of the loop and the database's threads, as a move does."""
    away = []
    try:
        async with asyncio.timeout(_PATIENCE):
            await database.run(Pulse.objects.exists)
    except (Unavailable, TimeoutError):
        away.append("the database")
    if not await broadcast.layer_answers():
        away.append("the channel layer")
    if away:
        return HTTPStatus.SERVICE_UNAVAILABLE, f"no answer from {' or '.join(away)}\n"
    return HTTPStatus.OK, "ok\n"
