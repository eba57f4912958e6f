"""A player's statistics and past games."""

import discord
from discord import Interaction, app_commands

from bot.chat.answers import replies
from bot.chat.answers.cog import WHICH_VARIANT, Cog, VariantOption, click, command, on_person
from bot.chat.incoming import controls, origin, permissions
from bot.chat.incoming.overload import RateLimit
from bot.chat.views import result
from bot.chat.views import statistics as views
from bot.chat.views.context import RenderContext
from bot.chat.views.post import Post
from bot.errors import Denied, Refused
from bot.locales import translatable
from bot.rules import VARIANTS
from bot.sessions.clock import Clock
from bot.sessions.tables import Tables
from bot.storage.recaps import Recaps
from bot.storage.servers import Servers
from bot.storage.statistics import Statistics
from bot.tables import access
from bot.tables.table import Phase

RECENT = 15


class Stats(Cog):
    clock: Clock
    rate_limit: RateLimit
    tables: Tables
    servers: Servers
    statistics: Statistics
    recaps: Recaps

    @command(translatable("stats"), translatable("A player's figures and recent games"))
    @app_commands.describe(player=translatable("Whose, if not yours"), variant=WHICH_VARIANT)
    async def stats(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        variant: VariantOption | None = None,
    ) -> None:
        await self._show(interaction, player or interaction.user, variant)

    @on_person(translatable("Stats"))
    async def of_person(self, interaction: Interaction, person: discord.User) -> None:
        await self._show(interaction, person, None)

    @click
    async def own(self, interaction: Interaction, control: controls.OwnStats) -> None:
        await self._show(interaction, interaction.user, None)

    @click
    async def other_variant(self, interaction: Interaction, control: controls.StatsVariant) -> None:
        variant = control.picked(interaction).id
        name = await self.statistics.name_of(origin.scope(interaction), control.user_id)
        if control.user_id == interaction.user.id:
            name = origin.name_of(interaction.user)
        draw = self._draw(interaction, control.user_id, name or "?", variant)
        await replies.in_time(interaction, draw, new=False)

    @click
    async def game(self, interaction: Interaction, control: controls.OpenGame) -> None:
        self.rate_limit.check(interaction.user.id)
        table = await self.tables.get(control.picked(interaction))
        now = self.clock.now(scope_id := origin.scope(interaction))
        access.check_visible(table, interaction.user.id, scope_id, now)
        if table.phase is not Phase.FINISHED or table.game is None:
            raise Refused(Denied.NOT_FINISHED)
        t, lacking = origin.language_of(interaction), permissions.lacking_at(interaction)
        context = RenderContext(t, {}, lacking, now)
        recap = await self.recaps.of(table)
        await replies.send(interaction, result.past_game(context, table, table.game, recap))

    async def _show(
        self, interaction: Interaction, user: discord.User | discord.Member, variant: str | None
    ) -> None:
        draw = self._draw(interaction, user.id, origin.name_of(user), variant)
        await replies.in_time(interaction, draw)

    async def _draw(
        self, interaction: Interaction, user_id: int, name: str, key: str | None
    ) -> Post:
        self.rate_limit.check(interaction.user.id)
        scope_id, asker_id = origin.scope(interaction), interaction.user.id
        server = await self.servers.load(scope_id)
        key = key or await self.statistics.favourite_variant(scope_id, user_id)
        variant = await self.servers.variant(scope_id, key)
        others = [*await self.servers.played(scope_id), *VARIANTS.values()]
        figures = await self.statistics.figures(scope_id, variant.id, user_id, asker_id)
        recent = await self.statistics.recent(scope_id, user_id, RECENT, solo=user_id == asker_id)
        chart = permissions.can_attach(interaction)
        t = origin.language_of(interaction)
        return views.statistics(
            t, (user_id, name), variant, others, figures, recent, server.zone, chart=chart
        )
