"""A moderator's striking of a game from the rankings."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.chat import controls, permissions, replies
from bot.chat.cog import Cog, command
from bot.chat.control import click
from bot.chat.views import text
from bot.chat.views.post import Post, button
from bot.chat.views.statistics import games_menu
from bot.errors import Refused, StorageError
from bot.locales import translatable
from bot.sessions.backlog import Backlog
from bot.storage.ratings import Ratings
from bot.storage.statistics import Statistics
from bot.tables.refusals import Denied

HIGHEST, RECENT = 8, 17  # a menu has 25 lines


class Strike(Cog):
    backlog: Backlog
    ratings: Ratings
    statistics: Statistics

    @command(translatable("strike"), translatable("Moderators: take a game off the rankings"))
    @app_commands.describe(player=translatable("Somebody who played in it"))
    async def strike(self, interaction: discord.Interaction, player: discord.User) -> None:
        guild_id, t = replies.server(interaction), replies.language_of(interaction)
        permissions.require_moderator(interaction)
        games = await self.statistics.unstruck(guild_id, player.id, HIGHEST, RECENT)
        name = text.literal(replies.name_of(player))
        if not games:
            await replies.send(
                interaction, Post(t("{name} has no game to strike here.", name=name))
            )
            return
        asked = t(
            "The best and the latest games of {name}. A struck game counts for none of its "
            "players.",
            name=name,
        )
        await replies.send(
            interaction,
            Post(asked, [[games_menu(t, controls.Strike(), games, t("Strike a game…"))]]),
        )

    @click
    async def pick(self, interaction: discord.Interaction, control: controls.Strike) -> None:
        game_id, t = control.picked(interaction), replies.language_of(interaction)
        await self._set(interaction, game_id, struck=True)
        undo = button(t("Undo"), controls.Restore(game_id))
        await replies.update(
            interaction, Post(t("The game is struck, and the ratings are recalculated."), [[undo]])
        )

    @click
    async def restore(self, interaction: discord.Interaction, control: controls.Restore) -> None:
        t = replies.language_of(interaction)
        await self._set(interaction, control.game_id, struck=False)
        await replies.update(interaction, Post(t("The game counts again.")))

    async def _set(self, interaction: discord.Interaction, game_id: int, *, struck: bool) -> None:
        guild_id = replies.server(interaction)
        permissions.require_moderator(interaction)
        await interaction.response.defer()
        if not await self.ratings.strike(guild_id, game_id, struck=struck):
            raise Refused(Denied.NO_SUCH_GAME)
        with suppress(StorageError):  # the strike stands, and the timer takes the ratings up again
            await self.backlog.clear()
