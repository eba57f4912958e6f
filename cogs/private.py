"""Games that only their player sees: solo and daily."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.errors import Refused, StorageError
from bot.locales import later
from bot.locales.names import LEVELS
from bot.rules.computers import Level
from bot.sessions import turns
from bot.sessions.refusals import Denied
from bot.storage import days
from cogs import calls, replies
from cogs.feature import WHICH_VARIANT, Choices, Feature, VariantOption, command
from cogs.ids import click
from cogs.views import result
from cogs.views.post import Post

LevelOption = app_commands.Transform[Level, Choices(LEVELS)]


class Private(Feature):
    @command(later("solo"), later("Start or resume a game that only you see"))
    @app_commands.describe(variant=WHICH_VARIANT, opponent=later("A computer to play against"))
    async def solo(
        self,
        interaction: discord.Interaction,
        variant: VariantOption | None = None,
        opponent: LevelOption | None = None,
    ) -> None:
        self.count_picture(interaction)
        table = await self.use.openings.solo(replies.request(interaction), variant, opponent)
        await self.use.dealer.open(interaction, table)
        if opponent and all(seat.computer is not opponent for seat in table.seats):
            t = replies.reader(interaction)
            note = t("This is your unfinished game. Finish or leave it to pick a new opponent.")
            await replies.send(interaction, Post(note))

    @command(later("daily"), later("Play today's dice, the same for the whole server"))
    async def daily(self, interaction: discord.Interaction) -> None:
        await self.play_daily(interaction)

    @click("daily")
    async def play_daily(self, interaction: discord.Interaction) -> None:
        replies.server(interaction)
        self.count_picture(interaction)
        request = replies.request(interaction)
        await self.strategy(interaction, await self.use.openings.todays_variant(request))
        await self.use.dealer.open(interaction, await self.use.openings.daily(request))

    @click("share")
    async def share(self, interaction: discord.Interaction, game_id: int) -> None:
        user_id, guild_id = interaction.user.id, replies.server(interaction)
        table = await self.use.tables.change(
            game_id, lambda table: turns.share(table, user_id, guild_id)
        )
        if not table.day or not table.game or not table.shared:
            raise Refused(Denied.NOT_FINISHED)
        try:
            streak = await days.streak(self.use.database.reader, guild_id, user_id, table.day)
            t = await self.public_language(interaction)
            post = result.shared(t, table, table.game, streak)
            await replies.send(interaction, post, private=False)
        except (*calls.ERRORS, StorageError):
            await self.use.tables.change(game_id, lambda table: replace(table, shared=False))
            raise
