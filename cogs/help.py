"""The help command."""

from discord import Interaction, app_commands

from bot.chat.answers import replies
from bot.chat.answers.cog import Cog, VariantOption, click, command
from bot.chat.incoming import controls, origin
from bot.chat.views import help_pages
from bot.errors import Denied, Refused
from bot.locales import translatable


class Help(Cog):
    @command(translatable("help"), translatable("How to play, and each variant's rules"))
    @app_commands.describe(variant=translatable("Go straight to these rules"))
    async def help(self, interaction: Interaction, variant: VariantOption | None = None) -> None:
        key = variant.id if variant else help_pages.FIRST_PAGE
        await replies.send(interaction, help_pages.page(origin.language_of(interaction), key))

    @click
    async def turn_to(self, interaction: Interaction, control: controls.HelpPage) -> None:
        key = control.picked(interaction)
        if key not in help_pages.PAGES:
            raise Refused(Denied.MALFORMED)
        await replies.update(interaction, help_pages.page(origin.language_of(interaction), key))
