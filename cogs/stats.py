"""A player's statistics and past games."""

import discord
from discord import app_commands

from bot.chat import ids, permissions, replies
from bot.chat.cog import WHICH_VARIANT, Cog, VariantOption, command
from bot.chat.ids import click
from bot.chat.views import result
from bot.chat.views import statistics as views
from bot.chat.views.post import Post
from bot.errors import Refused
from bot.locales import translatable
from bot.rules import VARIANTS, Variant
from bot.tables import access
from bot.tables.refusals import Denied
from bot.tables.table import Phase

RECENT = 15


class Stats(Cog):
    @command(translatable("stats"), translatable("A player's figures and recent games"))
    @app_commands.describe(player=translatable("Whose, if not yours"), variant=WHICH_VARIANT)
    async def stats(
        self,
        interaction: discord.Interaction,
        player: discord.User | None = None,
        variant: VariantOption | None = None,
    ) -> None:
        user, guild_id = player or interaction.user, replies.server(interaction)
        if variant is None:
            most = await self.use.statistics.favourite_variant(guild_id, user.id)
            variant = VARIANTS[most] if most else (await self.server_settings(interaction)).variant
        await replies.send(
            interaction, await self._draw(interaction, user.id, replies.name_of(user), variant)
        )

    @click("stats")
    async def other_variant(self, interaction: discord.Interaction, user_id: int) -> None:
        variant = ids.read(replies.choice(interaction), Variant)
        name = await self.use.statistics.name_of(replies.server(interaction), user_id)
        t = replies.language_of(interaction)
        await replies.update(
            interaction, await self._draw(interaction, user_id, name or t("Newcomer"), variant)
        )

    @click("game")
    async def game(self, interaction: discord.Interaction) -> None:
        self.check_rate_limit(interaction)
        table = await self.use.tables.get(ids.read(replies.choice(interaction), int))
        access.check_visible(
            table, interaction.user.id, interaction.guild_id, self.use.clock.today()
        )
        if table.phase is not Phase.FINISHED or table.game is None:
            raise Refused(Denied.NOT_FINISHED)
        context = self.use.publisher.context(
            replies.language_of(interaction), permissions.lacking_at(interaction)
        )
        await replies.send(interaction, result.past_game(context, table, table.game))

    async def _draw(
        self, interaction: discord.Interaction, user_id: int, name: str, variant: Variant
    ) -> Post:
        self.check_rate_limit(interaction)
        guild_id, asker_id = replies.server(interaction), interaction.user.id
        figures = await self.use.statistics.figures(guild_id, variant.id, user_id, asker_id)
        recent = await self.use.statistics.recent(
            guild_id, user_id, RECENT, solo=user_id == asker_id
        )
        chart = permissions.can_attach(interaction)
        return views.statistics(
            replies.language_of(interaction), (user_id, name), variant, figures, recent, chart=chart
        )
