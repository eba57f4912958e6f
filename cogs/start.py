"""Opening a table: for anybody, by a challenge, or as a rematch."""

from collections.abc import Sequence

import discord
from discord import app_commands

from bot.chat import calls, controls, permissions, places, replies
from bot.chat.cog import WHICH_VARIANT, Cog, PaceOption, VariantOption, command
from bot.chat.control import click
from bot.chat.moves import Moves
from bot.chat.views import lobby as views
from bot.chat.views import text
from bot.chat.views.post import Post
from bot.errors import Refused, YahtzeeError
from bot.locales import translatable
from bot.locales.names import variant_name
from bot.rules import Variant
from bot.rules.computers import Level
from bot.sessions import limits
from bot.sessions.clock import Clock
from bot.sessions.limits import RateLimit
from bot.sessions.openings import Openings
from bot.sessions.tables import Tables
from bot.storage.games import Games
from bot.storage.servers import Servers
from bot.tables import access
from bot.tables.refusals import Denied
from bot.tables.table import Pace


class Start(Cog):
    clock: Clock
    rate_limit: RateLimit
    tables: Tables
    openings: Openings
    moves: Moves
    games: Games
    servers: Servers

    @command(translatable("start"), translatable("Open a table in this channel"))
    @app_commands.describe(variant=WHICH_VARIANT, pace=translatable("How long a turn may take"))
    async def start(
        self,
        interaction: discord.Interaction,
        variant: VariantOption | None = None,
        pace: PaceOption | None = None,
    ) -> None:
        await self._open(interaction, variant, pace)

    @click
    async def again(self, interaction: discord.Interaction, control: controls.Again) -> None:
        last = await self.tables.get(control.game_id)
        access.check_visible(last, interaction.user.id, places.scope(interaction), self.clock.now())
        computers = [seat.computer for seat in last.seats if seat.computer]
        if last.venue.shared:
            await self._open(interaction, last.variant, last.pace, computers)
            return
        self.rate_limit.check(interaction.user.id)
        request = replies.request(interaction)
        table = await self.openings.solo(request, last.variant, next(iter(computers), None))
        await self.moves.open(interaction, table.id)

    @click
    async def thread(self, interaction: discord.Interaction, control: controls.OpenThread) -> None:
        channel, t = interaction.channel, replies.language_of(interaction)
        if not isinstance(channel, discord.TextChannel) or not permissions.can_open_thread(
            interaction
        ):
            raise Refused(Denied.NO_THREAD)
        self.rate_limit.check(interaction.user.id)
        await limits.check_open_games(self.games, interaction.user.id)
        request, kind = replies.request(interaction), discord.ChannelType
        name = variant_name(
            await replies.public_language(interaction, self.servers), control.variant
        )
        await interaction.response.defer()
        try:
            thread = await channel.create_thread(
                name=f"🎲 {name} · {text.isolated(request.name)}",
                type=kind.news_thread if channel.is_news() else kind.public_thread,
            )
            table = await self.openings.table(request, thread.id, control.variant, control.pace)
            await self.moves.open(None, table.id)
        except (*calls.ERRORS, YahtzeeError) as error:
            replies.log_failure("open a table in a thread", error)
            await replies.update(interaction, replies.explanation(interaction, error))
        else:
            await replies.update(
                interaction, Post(t("Your table is in {thread}.", thread=thread.mention))
            )

    async def _open(
        self,
        interaction: discord.Interaction,
        variant: Variant | None,
        pace: Pace | None,
        computers: Sequence[Level] = (),
    ) -> None:
        request, channel_id = replies.request(interaction), interaction.channel_id or 0
        try:
            table = await self.openings.table(request, channel_id, variant, pace, computers)
        except Refused as refused:
            if refused.reason is not Denied.CHANNEL_BUSY:
                raise
            server = await self.servers.load(places.scope(interaction))
            offer = (variant or server.variant, pace or server.pace)
            has_threads = permissions.can_open_thread(interaction)
            there = await self.tables.require_in(places.channel(interaction))
            notice = views.busy(
                replies.language_of(interaction), there, offer if has_threads else None
            )
            await replies.send(interaction, notice)
        else:
            await self.moves.open(interaction, table.id)
