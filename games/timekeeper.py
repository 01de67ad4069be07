"""Keeps the site's pulse and lets flags fall, whether or not anyone is connected."""

import asyncio
import logging

from games import database
from games.commands import timekeeping
from games.refusals import Unavailable

logger = logging.getLogger(__name__)


async def keep_time() -> None:
    was_away = False
    while True:
        try:
            await database.run(timekeeping.flag_overdue_games)
            if was_away:
                logger.warning("the database is back")
            was_away = False
        except Unavailable as error:
            if not was_away:
                logger.warning("the database is away: %r", error.__cause__)
            was_away = True
        await asyncio.sleep(timekeeping.BEAT.total_seconds())
