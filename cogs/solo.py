"""Solo games, which only their player sees."""

import discord
from discord import app_commands

from bot.chat import replies
from bot.chat.cog import WHICH_VARIANT, Choices, Cog, VariantOption, command
from bot.chat.views.post import Post
from bot.locales import translatable
from bot.locales.names import LEVELS
from bot.rules.computers import Level

LevelOption = app_commands.Transform[Level, Choices(LEVELS)]


class Solo(Cog):
    @command(translatable("solo"), translatable("Start or resume a game that only you see"))
    @app_commands.describe(
        variant=WHICH_VARIANT, opponent=translatable("A computer to play against")
    )
    async def solo(
        self,
        interaction: discord.Interaction,
        variant: VariantOption | None = None,
        opponent: LevelOption | None = None,
    ) -> None:
        self.check_rate_limit(interaction)
        table = await self.use.openings.solo(replies.request(interaction), variant, opponent)
        await self.use.moves.open(interaction, table)
        if opponent and all(seat.computer is not opponent for seat in table.seats):
            t = replies.language_of(interaction)
            note = t("This is your unfinished game. Finish or leave it to pick a new opponent.")
            await replies.send(interaction, Post(note))
