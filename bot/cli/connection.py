"""Logging in to Discord, with plain words for what goes wrong, and the invite link."""

import ssl
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import discord

from bot.chat.incoming.permissions import NEEDED
from bot.chat.outgoing import calls
from bot.errors import Exit, Fatal

_AUTHENTICATION_FAILED = 4004
_PERMISSIONS = discord.Permissions(**dict.fromkeys(NEEDED, True))

# The bot has no voice, so nobody needs to hear that the voice libraries are missing.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code != _AUTHENTICATION_FAILED:
            raise Fatal(f"Discord closed the connection ({error.code}).", Exit.DISCORD) from None
        raise Fatal(
            "Discord refused the token: reset it in the Developer Portal and run `yahtzee-bot "
            "setup`.",
            Exit.SETTINGS,
        ) from None
    except ssl.SSLCertVerificationError:
        cure = (
            'run "Install Certificates.command" in Python\'s folder under Applications'
            if sys.platform == "darwin"
            else "install the system's root certificates (ca-certificates)"
        )
        sentence = f"Python cannot verify Discord's certificate: {cure}, and check the clock."
        raise Fatal(sentence, Exit.DISCORD) from None
    except (*calls.ERRORS, discord.GatewayNotFound) as error:
        why = (
            f"HTTP {error.status}" if isinstance(error, discord.HTTPException) else "no connection"
        )
        sentence = f"Cannot reach Discord ({why}): check the network and try again."
        raise Fatal(sentence, Exit.DISCORD) from None


@asynccontextmanager
async def logged_in(token: str) -> AsyncIterator[discord.Client]:
    """A client for calls only. It opens no gateway, so it cannot disturb a running bot."""
    intents, mentions = discord.Intents(guilds=True), discord.AllowedMentions.none()
    async with discord.Client(intents=intents, allowed_mentions=mentions) as client:
        with explained():
            await client.login(token)
            yield client


def invite_link(client: discord.Client) -> str:
    assert client.application_id
    return discord.utils.oauth_url(client.application_id, permissions=_PERMISSIONS)


def install_link(client: discord.Client) -> str:
    """Adds the app to a person's own account."""
    assert client.application_id
    link = discord.utils.oauth_url(client.application_id, scopes=["applications.commands"])
    return f"{link}&integration_type=1"


async def allow_both_installs(application: discord.AppInfo) -> None:
    """A new application's Add App button would install the commands without the bot."""
    await application.edit(
        guild_install_scopes=["applications.commands", "bot"],
        guild_install_permissions=_PERMISSIONS,
        user_install_scopes=["applications.commands"],
    )
