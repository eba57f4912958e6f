"""A server's settings."""

import discord
from discord import app_commands

from bot import locales
from bot.chat import permissions, places, replies
from bot.chat.cog import Choices, Cog, PaceOption, VariantOption, command
from bot.chat.views import text
from bot.chat.views.post import Post
from bot.errors import Refused
from bot.locales import translatable
from bot.locales.names import variant_name
from bot.storage import servers
from bot.storage.servers import Servers
from bot.tables.refusals import Denied

_AUTO = "auto"
_LANGUAGES = {_AUTO: translatable("The host's language")} | {
    code: known.name for code, known in locales.languages().items()
}
LanguageOption = app_commands.Transform[str, Choices(_LANGUAGES)]


class ServerDefaults(Cog):
    servers: Servers

    # A command of its own, since Discord's default permissions never apply to a subcommand.
    @command(
        translatable("yahtzee-settings"),
        translatable("Show or change this server's language and defaults"),
        top_level=True,
    )
    @app_commands.describe(
        language=translatable("The language of public messages"),
        variant=translatable("The rules when none are named, and those of the daily game"),
        pace=translatable("The pace when none is named"),
    )
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.guild_only()
    @app_commands.guild_install()
    async def change(
        self,
        interaction: discord.Interaction,
        language: LanguageOption | None = None,
        variant: VariantOption | None = None,
        pace: PaceOption | None = None,
    ) -> None:
        guild_id, t = places.server(interaction), replies.language_of(interaction)
        if not permissions.is_manager(interaction):
            raise Refused(Denied.MANAGERS_ONLY)

        def edit(old: servers.ServerSettings) -> servers.ServerSettings:
            code = None if language == _AUTO else language or old.language
            return servers.ServerSettings(code, variant or old.variant, pace or old.pace)

        new = await self.servers.change(guild_id, edit)
        content = text.lines(
            t(
                "Language: {name}",
                name=locales.language(new.language).name if new.language else t(_LANGUAGES[_AUTO]),
            ),
            t("Default variant: {name}", name=variant_name(t, new.variant)),
            t("Default pace: {name}", name=t(text.PACES[new.pace])),
            text.small(t("Changes apply to new tables, and to the next daily game.")),
        )
        await replies.send(interaction, Post(content))
