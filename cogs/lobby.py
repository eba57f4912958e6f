"""Opening a table, and the lobby's controls."""

from collections.abc import Sequence

import discord
from discord import app_commands

from bot.chat import ids, permissions, replies
from bot.chat.cog import WHICH_VARIANT, Cog, PaceOption, VariantOption, command
from bot.chat.ids import click
from bot.chat.views import lobby as views
from bot.chat.views.post import Post
from bot.errors import Refused
from bot.locales import translatable
from bot.locales.names import variant_name
from bot.rules import Variant
from bot.rules.computers import Level
from bot.rules.game import MAX_SEATS
from bot.sessions import limits
from bot.tables import access, lobby
from bot.tables.refusals import Denied
from bot.tables.table import Pace


class Lobby(Cog):
    @command(translatable("start"), translatable("Open a table in this channel"))
    @app_commands.describe(variant=WHICH_VARIANT, pace=translatable("How long a turn may take"))
    async def start(
        self,
        interaction: discord.Interaction,
        variant: VariantOption | None = None,
        pace: PaceOption | None = None,
    ) -> None:
        await self._open(interaction, variant, pace)

    @click("again")
    async def again(self, interaction: discord.Interaction, game_id: int) -> None:
        last = await self.use.tables.get(game_id)
        access.check_visible(
            last, interaction.user.id, interaction.guild_id, self.use.clock.today()
        )
        computers = [seat.computer for seat in last.seats if seat.computer]
        if not last.private:
            await self._open(interaction, last.variant, last.pace, computers)
            return
        self.check_rate_limit(interaction)
        request = replies.request(interaction)
        table = await self.use.openings.solo(request, last.variant, next(iter(computers), None))
        await self.use.moves.open(interaction, table)

    @click("thread")
    async def thread(self, interaction: discord.Interaction, variant: Variant, pace: Pace) -> None:
        channel, granted = interaction.channel, interaction.app_permissions
        allowed = granted.create_public_threads and granted.send_messages_in_threads
        if not isinstance(channel, discord.TextChannel) or not allowed:
            raise Refused(Denied.NO_THREAD)
        self.check_rate_limit(interaction)
        await limits.check_open_games(self.use.games, interaction.user.id)
        t = replies.language_of(interaction)
        await replies.update(interaction, Post(t("Opening a thread…")))
        name = variant_name(await self.public_language(interaction), variant)
        thread = await channel.create_thread(
            name=f"🎲 {name} · {interaction.user.display_name}",
            type=discord.ChannelType.news_thread
            if channel.is_news()
            else discord.ChannelType.public_thread,
        )
        table = await self.use.openings.table(
            replies.request(interaction), thread.id, variant, pace
        )
        await self.use.publisher.post(table)
        await replies.update(
            interaction, Post(t("Your table is in {thread}.", thread=thread.mention))
        )

    @click("join")
    async def join(self, interaction: discord.Interaction, game_id: int) -> None:
        await limits.check_open_games(self.use.games, interaction.user.id, besides=game_id)
        person = replies.request(interaction).seat
        await self.use.moves.click(
            interaction, game_id, lambda table: lobby.join(table, person, self.use.clock)
        )

    @click("leave")
    async def leave(self, interaction: discord.Interaction, game_id: int) -> None:
        await self.use.moves.click(
            interaction,
            game_id,
            lambda table: lobby.leave(table, interaction.user.id, self.use.clock.now()),
        )

    @click("begin")
    async def begin(self, interaction: discord.Interaction, game_id: int) -> None:
        # Nobody knew this id in the lobby, so nobody could have picked a secret to suit them.
        salt = str(interaction.id)
        await self.use.moves.click(
            interaction,
            game_id,
            lambda table: lobby.begin(table, interaction.user.id, salt, self.use.clock),
        )

    @click("cancel")
    async def cancel(self, interaction: discord.Interaction, game_id: int) -> None:
        moderator, now = permissions.is_moderator(interaction), self.use.clock.now()
        await self.use.moves.click(
            interaction,
            game_id,
            lambda table: lobby.cancel(table, interaction.user.id, now, moderator=moderator),
        )

    @click("computer")
    async def computer(self, interaction: discord.Interaction, game_id: int, seat: int) -> None:
        level, now = ids.read(replies.choice(interaction), Level), self.use.clock.now()
        await self.use.moves.click(
            interaction,
            game_id,
            lambda table: lobby.add_computer(table, interaction.user.id, level, seat, now),
        )

    @click("reserve")
    async def reserve(self, interaction: discord.Interaction, game_id: int) -> None:
        guests = [ids.read(value, int) for value in replies.choices(interaction)[: MAX_SEATS - 1]]
        now = self.use.clock.now()
        await self.use.moves.click(
            interaction,
            game_id,
            lambda table: lobby.reserve(table, interaction.user.id, guests, now),
        )

    @click("remove")
    async def remove(self, interaction: discord.Interaction, game_id: int) -> None:
        value, now = replies.choice(interaction), self.use.clock.now()
        target = ids.read(value, int) if value.isdigit() else ids.read(value, Level)
        await self.use.moves.click(
            interaction,
            game_id,
            lambda table: lobby.remove(table, interaction.user.id, target, now),
        )

    async def _open(
        self,
        interaction: discord.Interaction,
        variant: Variant | None,
        pace: Pace | None,
        computers: Sequence[Level] = (),
    ) -> None:
        replies.server(interaction)
        request, channel_id = replies.request(interaction), interaction.channel_id or 0
        try:
            table = await self.use.openings.table(request, channel_id, variant, pace, computers)
        except Refused as refused:
            if refused.reason is not Denied.CHANNEL_BUSY:
                raise
            server = await self.server_settings(interaction)
            offer = (variant or server.variant, pace or server.pace)
            has_threads = isinstance(interaction.channel, discord.TextChannel)
            there = await self.table_here(interaction)
            notice = views.busy(
                replies.language_of(interaction), there, offer if has_threads else None
            )
            await replies.send(interaction, notice)
        else:
            await self.use.moves.open(interaction, table)
