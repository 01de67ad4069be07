"""Writes the heartbeat and ends games whose time has run out, even with nobody connected."""

import asyncio
from contextlib import suppress

from games.exceptions import Unavailable
from games.services import clocks
from games.storage import database


async def run() -> None:
    while True:
        with suppress(Unavailable):
            await database.run(clocks.flag_overdue_games)
        await asyncio.sleep(clocks.HEARTBEAT_INTERVAL.total_seconds())
