"""Keeps the site's pulse and lets flags fall, whether or not anyone is connected."""

import asyncio
from contextlib import suppress

from games.commands import timekeeping
from games.refusals import Unavailable
from games.storage import database


async def keep_time() -> None:
    while True:
        with suppress(Unavailable):
            await database.run(timekeeping.flag_overdue_games)
        await asyncio.sleep(timekeeping.BEAT.total_seconds())
