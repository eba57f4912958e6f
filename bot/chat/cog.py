"""What every cog is given, and the options that their commands share."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import replies
from bot.chat.moves import Moves
from bot.chat.publisher import Publisher
from bot.chat.reminders import Reminders
from bot.chat.views.text import PACES
from bot.config import Settings
from bot.errors import Refused
from bot.locales import Language, language, translatable
from bot.locales.names import VARIANT_NAMES
from bot.rules import VARIANTS, Variant
from bot.sessions.backlog import Backlog
from bot.sessions.clock import Clock
from bot.sessions.erasure import Erasure
from bot.sessions.limits import PictureRate
from bot.sessions.openings import Openings
from bot.sessions.tables import Tables
from bot.storage.database import Database
from bot.storage.days import Days
from bot.storage.games import Games
from bot.storage.people import People
from bot.storage.rankings import Rankings
from bot.storage.ratings import Ratings
from bot.storage.servers import Servers, ServerSettings
from bot.storage.statistics import Statistics
from bot.strategy import Strategy
from bot.strategy.cache import StrategyCache
from bot.tables.refusals import Denied
from bot.tables.table import Pace, Table

Handler = Callable[..., Awaitable[None]]


@dataclass(frozen=True)
class Services:
    client: discord.Client
    settings: Settings
    database: Database
    games: Games
    days: Days
    servers: Servers
    people: People
    ratings: Ratings
    rankings: Rankings
    statistics: Statistics
    erasure: Erasure
    backlog: Backlog
    clock: Clock
    strategies: StrategyCache
    tables: Tables
    openings: Openings
    publisher: Publisher
    reminders: Reminders
    moves: Moves
    pictures: PictureRate


class Cog(commands.Cog):
    """A cog with `@command` and `@click` methods."""

    def __init__(self, services: Services) -> None:
        self.use = services

    def check_rate_limit(self, interaction: discord.Interaction) -> None:
        self.use.pictures.check(interaction.user.id, self.use.clock.wall().timestamp())

    async def table_here(self, interaction: discord.Interaction) -> Table:
        replies.server(interaction)
        table = await self.use.tables.in_channel(interaction.channel_id or 0)
        if table is None:
            raise Refused(Denied.NO_TABLE_HERE)
        return table

    async def server_settings(self, interaction: discord.Interaction) -> ServerSettings:
        return await self.use.servers.load(replies.server(interaction))

    async def public_language(self, interaction: discord.Interaction) -> Language:
        code = (await self.server_settings(interaction)).language
        return language(code) if code else replies.language_of(interaction)

    async def strategy(self, interaction: discord.Interaction, variant: Variant) -> Strategy:
        """For a private answer that needs the solver, which may still be at work."""
        if not self.use.strategies.ready(variant) and not interaction.response.is_done():
            await replies.buy_time(interaction)
        return await self.use.strategies.get(variant)


def command(
    name: str, description: str, *, top_level: bool = False
) -> Callable[[Handler], app_commands.Command[Any, ..., None]]:
    """Declare a subcommand of `/yahtzee`. Its errors take the same path as a click's."""

    def declare(handler: Handler) -> app_commands.Command[Any, ..., None]:
        @wraps(handler)
        async def answer(cog: Cog, interaction: discord.Interaction, **options: Any) -> None:
            try:
                await handler(cog, interaction, **options)
            except Exception as error:
                await replies.report(interaction, error)

        extras = {"top_level": top_level}
        return app_commands.command(name=name, description=description, extras=extras)(answer)

    return declare


class Choices(app_commands.Transformer):
    """A command option with a fixed list: each value has a name, and stands for some object."""

    def __init__(
        self, names: Mapping[Any, str], objects: Mapping[str, object] | None = None
    ) -> None:
        self._names = names
        self._objects = objects or {str(value): value for value in names}

    @property
    def choices(self) -> list[app_commands.Choice[Any]]:
        return [app_commands.Choice(name=name, value=str(key)) for key, name in self._names.items()]

    async def transform(self, interaction: discord.Interaction, value: Any, /) -> object:
        if value not in self._objects:
            raise Refused(Denied.MALFORMED)
        return self._objects[value]


VariantOption = app_commands.Transform[Variant, Choices(VARIANT_NAMES, VARIANTS)]
PaceOption = app_commands.Transform[Pace, Choices(PACES)]
WHICH_VARIANT = translatable("Which rules")
