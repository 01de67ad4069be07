"""Keeps the site's heartbeat and lets flags fall, whether or not anyone is connected."""

import asyncio
from contextlib import suppress

from games.exceptions import Unavailable
from games.services import clocks
from games.storage import database


async def keep_time() -> None:
    while True:
        with suppress(Unavailable):
            await database.run(clocks.flag_overdue_games)
        await asyncio.sleep(clocks.BEAT.total_seconds())
