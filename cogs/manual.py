"""The help command."""

import discord
from discord import app_commands

from bot.errors import Refused
from bot.locales import later
from bot.sessions.refusals import Denied
from cogs import replies
from cogs.feature import Feature, VariantOption, command
from cogs.ids import click
from cogs.views import manual


class Manual(Feature):
    @command(later("help"), later("How to play, and each variant's rules"))
    @app_commands.describe(variant=later("Go straight to these rules"))
    async def help(
        self, interaction: discord.Interaction, variant: VariantOption | None = None
    ) -> None:
        key = variant.id if variant else manual.FIRST_PAGE
        await replies.send(interaction, manual.page(replies.reader(interaction), key))

    @click("help")
    async def turn_to(self, interaction: discord.Interaction) -> None:
        key = replies.choice(interaction)
        if key not in manual.PAGES:
            raise Refused(Denied.MALFORMED)
        await replies.update(interaction, manual.page(replies.reader(interaction), key))
