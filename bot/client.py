"""The bot: wiring, start-up and shutdown."""

import asyncio
import logging
import sys
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import calls, emojis, registration, replies
from bot.chat.channels import Channels
from bot.chat.cog import Services
from bot.chat.moves import Moves
from bot.chat.publisher import Publisher
from bot.chat.reminders import Reminders
from bot.chat.router import Router
from bot.chat.timers import Timers
from bot.config import Settings
from bot.errors import StorageError
from bot.locales import translatable
from bot.sessions.backlog import Backlog
from bot.sessions.clock import Clock
from bot.sessions.erasure import Erasure
from bot.sessions.limits import PictureRate
from bot.sessions.openings import Openings
from bot.sessions.tables import Tables
from bot.storage.database import Database
from bot.storage.days import Days
from bot.storage.facts import Facts
from bot.storage.games import Games
from bot.storage.people import People
from bot.storage.rankings import Rankings
from bot.storage.ratings import Ratings
from bot.storage.servers import Servers
from bot.storage.statistics import Statistics
from bot.strategy.cache import StrategyCache
from cogs.daily import Daily
from cogs.help import Help
from cogs.leaderboard import Leaderboard
from cogs.leaving import Leaving
from cogs.lobby import Lobby
from cogs.play import Play
from cogs.privacy import Privacy
from cogs.review import Review
from cogs.settings import Settings as ServerSettings
from cogs.solo import Solo
from cogs.stats import Stats
from cogs.strike import Strike

log = logging.getLogger(__name__)

FEATURES = (
    *(Lobby, Play, Solo, Daily, Leaving, Leaderboard, Stats, Review),
    *(Help, Privacy, Strike, ServerSettings, Channels, Timers),
)
SHUTDOWN_PATIENCE = 8
"""Seconds. Docker kills a container ten seconds after asking it to stop."""


class YahtzeeBot(commands.AutoShardedBot):
    def __init__(self, settings: Settings, strategies: StrategyCache | None = None) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Router,
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        assert isinstance(self.tree, Router)
        self.router = self.tree
        database = Database(settings.database_path)
        games, days, servers = Games(database), Days(database), Servers(database)
        people, ratings = People(database), Ratings(database)
        clock = Clock(Facts(database), discord.utils.utcnow)
        strategies = strategies or StrategyCache(settings.database_path.with_name("strategies"))
        tables = Tables(games, clock, strategies)
        publisher = Publisher(self, tables, clock)
        reminders = Reminders(self, tables, publisher, clock)
        self.services = Services(
            self,
            settings,
            database,
            games,
            days,
            servers,
            people,
            ratings,
            Rankings(database),
            Statistics(database),
            Erasure(games, people, tables, clock),
            Backlog(people, ratings),
            clock,
            strategies,
            tables,
            Openings(games, days, servers, tables, clock, strategies),
            publisher,
            reminders,
            Moves(tables, publisher, reminders, clock),
            PictureRate(),
        )
        self._uploading: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        """Runs once, after the token is accepted. Reconnections do not come here."""
        await self.services.database.open()
        await self.services.clock.load()
        await self.services.tables.load()
        await self._add_features()
        try:
            await registration.sync(self.router, Facts(self.services.database))
        except (*calls.ERRORS, StorageError) as error:
            replies.log_failure("sync the commands", error)
        self._uploading = asyncio.create_task(self._upload_dice())

    async def finish_clicks(self) -> None:
        await self.router.drain(SHUTDOWN_PATIENCE)

    async def close(self) -> None:
        if self._uploading:
            self._uploading.cancel()
        try:
            await super().close()
        finally:
            await self.services.database.close()

    async def on_ready(self) -> None:
        log.info("Ready as %s in %d server(s).", self.user, len(self.guilds))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self.router.on_click(interaction)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no text commands to look for."""

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        if error := sys.exception():
            replies.log_failure(f"handle {event_method}", error)

    async def _add_features(self) -> None:
        group = app_commands.Group(
            name="yahtzee",
            description=translatable("Play Yahtzee, Yams and Yatzy"),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        )
        for feature in FEATURES:
            cog = feature(self.services)
            await self.add_cog(cog)
            self.router.add_clicks(cog)
            for command in cog.get_app_commands():
                if not command.extras["top_level"]:
                    self.tree.remove_command(command.name)
                    group.add_command(command)
        self.tree.add_command(group)
        await self.tree.set_translator(registration.Translator())

    async def _upload_dice(self) -> None:
        self.services.publisher.emojis = await emojis.provide(self)
