"""What a running bot does for a host who has no shell: a backup and a summary every day."""

import asyncio
import logging
from datetime import UTC

from bot.cli import maintenance
from bot.client import YahtzeeBot
from bot.errors import YahtzeeError
from bot.storage import backups
from bot.tables import calendar

log = logging.getLogger(__name__)

LOOK_EVERY = 600


async def run(bot: YahtzeeBot) -> None:
    """The work is done on a thread, with connections of its own, so no click waits for it.

    A backup that has failed is tried again at the next look.
    """
    path, done_on = bot.settings.database_path, None
    await bot.wait_until_ready()
    while True:
        today = calendar.day_at(bot.clock.now().wall, UTC)
        try:
            await bot.facts.save(servers=len(bot.guilds))
            if today != done_on:
                summary = await asyncio.to_thread(maintenance.describe, path)
                log.info("%s", summary.replace("\n", " "))
                done_on = today
            await asyncio.to_thread(backups.make_daily, path, today, bot.settings.backups_kept)
        except YahtzeeError as error:
            log.warning("%s", error)
        await asyncio.sleep(LOOK_EVERY)
