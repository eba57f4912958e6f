"""Running the bot until it is told to stop."""

import asyncio
import logging
import os
import signal
import threading

from bot import __version__
from bot.cli import caretaker, connection, logins, logs, tuning
from bot.client import YahtzeeBot
from bot.config import Settings
from bot.errors import Exit
from bot.storage import schema
from bot.strategy.builder import building

log = logging.getLogger(__name__)

LAST_MOMENT = 9
"""Seconds. Docker kills a container ten seconds after asking it to stop."""


def run(settings: Settings) -> None:
    logs.start(settings.required_token(), settings.log_level)
    tuning.before_threads()
    with connection.explained():
        asyncio.run(_serve(settings))


def stop_signal() -> asyncio.Event:
    """Set by SIGTERM or Ctrl-C. Whatever hangs, the process ends `LAST_MOMENT` seconds later."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def on_signal(*_: object) -> None:
        # To exit without cleaning up is safe, since the bot survives a crash at any point.
        watchdog = threading.Timer(LAST_MOMENT, os._exit, [Exit.FAILED])
        watchdog.daemon = True
        watchdog.start()
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, on_signal)  # the loop's own handlers would wait while it is blocked
    return stop


async def _serve(settings: Settings) -> None:
    bot = YahtzeeBot(settings)
    async with bot:
        playing = asyncio.create_task(_play(bot))
        stopping = asyncio.create_task(stop_signal().wait())
        await asyncio.wait((playing, stopping), return_when=asyncio.FIRST_COMPLETED)
        if playing.done():
            playing.result()
        log.info("Stopping. Every game is saved.")
        await bot.finish_clicks()
        playing.cancel()
        await asyncio.wait((playing,), timeout=0.5)


async def _play(bot: YahtzeeBot) -> None:
    if schema.exists(bot.settings.database_path):
        # Claim the database first, so that a start that is bound to fail makes no call to Discord.
        await asyncio.to_thread(bot.database.claim)
    await bot.login(bot.settings.token)
    log.info("This is yahtzee-bot %s.", __version__)
    log.info("To add the bot to a server: %s", connection.invite_link(bot))
    if bot.application and bot.application.user_integration_config is not None:
        log.info("To play in DMs and group chats: %s", connection.install_link(bot))
    tuning.once_loaded()
    async with building(bot.strategies):
        caring = [asyncio.create_task(job) for job in (caretaker.run(bot), tuning.keep_trimming())]
        try:
            await logins.wait_for_turn(bot)
            await bot.connect()
        finally:
            for task in caring:
                task.cancel()
