"""The daily game: one attempt a day, with the same dice for a whole server."""

from dataclasses import replace

import discord

from bot.chat import calls, replies
from bot.chat.cog import Cog, command
from bot.chat.ids import click
from bot.chat.views import result
from bot.errors import Refused, StorageError
from bot.locales import translatable
from bot.tables import turns
from bot.tables.refusals import Denied


class Daily(Cog):
    @command(
        translatable("daily"), translatable("Play today's dice, the same for the whole server")
    )
    async def daily(self, interaction: discord.Interaction) -> None:
        await self.play_daily(interaction)

    @click("daily")
    async def play_daily(self, interaction: discord.Interaction) -> None:
        replies.server(interaction)
        self.check_rate_limit(interaction)
        request = replies.request(interaction)
        await self.strategy(interaction, await self.use.openings.todays_variant(request))
        await self.use.moves.open(interaction, await self.use.openings.daily(request))

    @click("share")
    async def share(self, interaction: discord.Interaction, game_id: int) -> None:
        user_id, guild_id = interaction.user.id, replies.server(interaction)
        table = await self.use.tables.change(
            game_id, lambda table: turns.share(table, user_id, guild_id)
        )
        if not table.day or not table.game or not table.shared:
            raise Refused(Denied.NOT_FINISHED)
        try:
            streak = await self.use.days.streak(guild_id, user_id, table.day)
            t = await self.public_language(interaction)
            post = result.shared(t, table, table.game, streak)
            await replies.send(interaction, post, private=False)
        except (*calls.ERRORS, StorageError):
            await self.use.tables.change(game_id, lambda table: replace(table, shared=False))
            raise
