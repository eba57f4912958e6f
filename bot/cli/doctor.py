"""Checking an installation, and saying how to mend what is wrong."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextlib import aclosing, suppress
from dataclasses import replace
from enum import StrEnum
from http import HTTPStatus
from typing import NamedTuple

import discord

from bot import config
from bot.chat.incoming.permissions import NEEDED
from bot.chat.outgoing import emojis
from bot.cli import connection, samples
from bot.config import Settings
from bot.errors import Fatal
from bot.locales import languages
from bot.rules.variants import DEFAULT_VARIANT
from bot.storage import schema, servers
from bot.strategy import solve

_COMMANDS = {"yahtzee", "yahtzee-settings"}
_SERVERS_PER_CALL = 200


class Verdict(StrEnum):
    OK = "ok"
    ADVICE = "note"
    FAULT = "MEND"


class Finding(NamedTuple):
    verdict: Verdict
    text: str


def run(channel_id: int | None) -> None:
    async def report() -> int:
        faults = 0
        async with aclosing(_examine(channel_id)) as findings:
            async for verdict, text in findings:
                print(f"{verdict:4}  {text}")
                faults += verdict is Verdict.FAULT
        return faults

    faults = asyncio.run(report())
    print("Clicks cannot be tested from here: play a turn with /yahtzee solo.")
    if faults:
        raise Fatal(f"{faults} finding(s) to mend.")


async def _examine(channel_id: int | None) -> AsyncGenerator[Finding, None]:
    try:
        settings = config.load()
        yield Finding(Verdict.OK, "The settings can be read.")
        yield _database(settings)
        async with connection.logged_in(settings.required_token()) as client:
            yield Finding(Verdict.OK, f"The token belongs to {client.user}.")
            assert client.application
            for finding in _application(client.application):
                yield finding
            yield await _commands(client)
            async for finding in _servers(client):
                yield finding
            async for finding in _posts(client, settings):
                yield finding
            if channel_id is not None:
                async for finding in _messages(client, channel_id):
                    yield finding
    except Fatal as error:
        yield Finding(Verdict.FAULT, str(error))


def _database(settings: Settings) -> Finding:
    path = settings.database_path
    try:
        schema.check(path, thorough=True)
    except Fatal as error:
        return Finding(Verdict.FAULT, str(error))
    return Finding(Verdict.OK, f"The database {path} is whole and can be written.")


def _application(application: discord.AppInfo) -> Iterator[Finding]:
    page = f"https://discord.com/developers/applications/{application.id}/information"
    if application.interactions_endpoint_url:
        yield Finding(
            Verdict.FAULT, f"Clicks go elsewhere: clear the Interactions Endpoint URL at {page}"
        )
    guilds, people = application.guild_integration_config, application.user_integration_config
    install = guilds and guilds.oauth2_install_params
    if not install or "bot" not in install.scopes:
        yield Finding(
            Verdict.ADVICE, "The Add App button leaves the bot out: run `yahtzee-bot setup` again."
        )
    if people is None:
        yield Finding(
            Verdict.ADVICE,
            "User installs are off, so nobody can play in a group chat: run `yahtzee-bot setup` "
            "again, and restart the bot.",
        )
    else:
        yield Finding(Verdict.OK, "People can add the app to their own accounts.")
    if not application.privacy_policy_url:
        yield Finding(
            Verdict.ADVICE,
            "Discord's developer terms ask for a privacy policy: set the Privacy Policy URL at "
            f"{page}",
        )


async def _commands(client: discord.Client) -> Finding:
    registered = await discord.app_commands.CommandTree(client).fetch_commands()
    if {command.name for command in registered} == _COMMANDS:
        return Finding(Verdict.OK, "The commands are registered.")
    return Finding(Verdict.FAULT, "The commands are not registered: start or restart the bot.")


async def _servers(client: discord.Client) -> AsyncIterator[Finding]:
    """From the raw list, since discord.py's `Guild` drops the permissions that come with it."""
    link, last = connection.invite_link(client), None
    while guilds := await client.http.get_guilds(_SERVERS_PER_CALL, after=last):
        for server in guilds:
            granted = discord.Permissions(int(server.get("permissions", 0)))
            missing = ", ".join(name for key, name in NEEDED.items() if not getattr(granted, key))
            if granted.administrator or not missing:
                yield Finding(
                    Verdict.OK,
                    f"{server['name']!r} grants all that is needed (single channels may not).",
                )
            else:
                yield Finding(
                    Verdict.FAULT,
                    f"{server['name']!r} lacks {missing}: edit the bot's role, or open {link}",
                )
        last = guilds[-1]["id"]
    if last is None:
        yield Finding(Verdict.FAULT, f"The bot is in no server: open {link}")


async def _posts(client: discord.Client, settings: Settings) -> AsyncIterator[Finding]:
    with suppress(Fatal):  # the database has had its own finding
        for guild_id, channel_id, failed in servers.post_channels(settings.database_path):
            where = f"channel {channel_id} of server {guild_id}"
            if failed or await _is_closed(client, guild_id, channel_id):
                cure = (
                    "allow View Channel and Send Messages there, or pick one with /yahtzee-settings"
                )
                yield Finding(Verdict.FAULT, f"Daily results cannot be posted in {where}: {cure}.")
            else:
                yield Finding(Verdict.OK, f"Daily results go to {where}.")


async def _is_closed(client: discord.Client, guild_id: int, channel_id: int) -> bool:
    assert client.user
    try:
        guild = await client.fetch_guild(guild_id)
        channel = await guild.fetch_channel(channel_id)
        granted = channel.permissions_for(await guild.fetch_member(client.user.id))
    except (discord.Forbidden, discord.NotFound) as error:
        return error.code in (10003, 10004, 50001)
    return not (granted.view_channel and granted.send_messages)


async def _messages(client: discord.Client, channel_id: int) -> AsyncIterator[Finding]:
    channel = client.get_partial_messageable(channel_id)
    try:
        # No channel for messages refuses plain words, so a failure here is not a bug of ours.
        await (await channel.send("Checking this channel.")).delete()
        async for finding in _samples(client, channel):
            yield finding
    except discord.DiscordServerError:
        raise
    except discord.HTTPException as error:
        yield Finding(
            Verdict.FAULT,
            f"Cannot post in channel {channel_id} ({error.text}): give the id of a text channel or "
            "thread, and allow View Channel, Send Messages and Attach Files there.",
        )


async def _samples(
    client: discord.Client, channel: discord.PartialMessageable
) -> AsyncIterator[Finding]:
    dice = await emojis.provide(client)
    strategy = solve(DEFAULT_VARIANT)
    if not dice:
        yield Finding(
            Verdict.FAULT,
            "The dice emojis cannot be uploaded: make room under Emojis in the Developer Portal.",
        )
    for t in languages().values():
        posts = samples.every_kind(t, strategy, dice)
        refused = 0
        for kind, post in posts.items():
            try:
                sent = await channel.send(**await replace(post, pings=()).as_new())
                await sent.delete()
            except discord.HTTPException as error:
                if error.status != HTTPStatus.BAD_REQUEST:
                    raise
                refused += 1
                yield Finding(
                    Verdict.FAULT,
                    f"Discord refused the {kind} in {t.name} ({error}): please report this as a "
                    "bug.",
                )
        if not refused:
            yield Finding(
                Verdict.OK, f"Discord accepted all {len(posts)} kinds of message in {t.name}."
            )
