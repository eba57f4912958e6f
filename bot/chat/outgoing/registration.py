"""Telling Discord the commands, in every language, and only when they have changed."""

import hashlib
import json
import logging

import discord
from discord import app_commands

from bot.locales import ENGLISH, language, translatable
from bot.storage.facts import Facts

log = logging.getLogger(__name__)

OPTION_NAMES = (
    translatable("channel"),
    translatable("language"),
    translatable("minutes"),
    translatable("timezone"),
    translatable("opponent"),
    translatable("pace"),
    translatable("period"),
    translatable("player"),
    translatable("ranking"),
    translatable("variant"),
)
"""discord.py takes these from parameter names, where the catalogs would not find them."""


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        t = language(locale.value)
        return None if t is ENGLISH else t(string.message)


async def sync(tree: app_commands.CommandTree[discord.Client], facts: Facts) -> None:
    """A command may list only the kinds of install that the application has turned on."""
    application = tree.client.application
    if application and application.user_integration_config is not None:
        try:
            return await _sync(tree, facts, anywhere=True)
        except discord.HTTPException as error:
            if error.status != 400:
                raise
            log.warning("Discord refused commands for people's own installs: %s", error)
    return await _sync(tree, facts, anywhere=False)


async def _sync(
    tree: app_commands.CommandTree[discord.Client], facts: Facts, *, anywhere: bool
) -> None:
    """Discord allows 200 new commands a day, which a restart loop would use up."""
    group = tree.get_command("yahtzee")
    assert tree.translator
    assert group
    group.allowed_installs = app_commands.AppInstallationType(guild=True, user=anywhere)
    group.allowed_contexts = app_commands.AppCommandContext(
        guild=True, dm_channel=True, private_channel=anywhere
    )
    payload = [
        await each.get_translated_payload(tree, tree.translator) for each in tree.get_commands()
    ]
    wanted = json.dumps([tree.client.application_id, payload], sort_keys=True)
    digest = hashlib.sha256(wanted.encode()).hexdigest()
    if (await facts.load()).get("commands") == digest:
        registered = {command.name for command in await tree.fetch_commands()}
        if registered == {command["name"] for command in payload}:
            return
    await tree.sync()
    await facts.save(commands=digest)
    log.info("The commands are synced.")
