"""Reading an interaction, answering it, and the one path that every error takes."""

import logging
from contextlib import suppress
from unicodedata import category

import discord

from bot.chat import calls
from bot.chat.calls import Failure
from bot.chat.views import notices
from bot.chat.views.post import Post
from bot.errors import Refused, StorageError
from bot.locales import Language, language
from bot.rules import Variant
from bot.sessions.openings import Request
from bot.storage.servers import Servers
from bot.strategy import Strategy
from bot.strategy.cache import StrategyCache, Unsolved
from bot.tables.refusals import Denied

log = logging.getLogger(__name__)

_BLANKS = set("\u115f\u1160\u2800\u3164\uffa0")
"""Letters and symbols that print as a space."""


def language_of(interaction: discord.Interaction) -> Language:
    return language(interaction.locale.value)


async def public_language(interaction: discord.Interaction, servers: Servers) -> Language:
    code = (await servers.load(interaction.guild_id)).language
    return language(code) if code else language_of(interaction)


def request(interaction: discord.Interaction) -> Request:
    user, code = interaction.user, language_of(interaction).code
    return Request(interaction.id, interaction.guild_id, user.id, name_of(user), user.name, code)


def name_of(user: discord.User | discord.Member) -> str:
    """The display name, unless there is nothing in it to see."""
    seen = (each for each in user.display_name if category(each)[0] in "LNPS")
    return user.display_name if set(seen) - _BLANKS else user.name


def server(interaction: discord.Interaction) -> int:
    if interaction.guild_id is None:
        raise Refused(Denied.NEEDS_SERVER)
    return interaction.guild_id


def channel(interaction: discord.Interaction) -> int:
    """The channel of a command that needs a server."""
    server(interaction)
    return interaction.channel_id or 0


async def send(interaction: discord.Interaction, post: Post, *, private: bool = True) -> None:
    """Answer with a new message."""
    answer = (
        interaction.followup.send
        if interaction.response.is_done()
        else interaction.response.send_message
    )
    await answer(post.content, view=post.view(), files=await post.files(), ephemeral=private)


async def update(interaction: discord.Interaction, post: Post) -> None:
    """Answer by rewriting the clicked message."""
    edit = (
        interaction.edit_original_response
        if interaction.response.is_done()
        else interaction.response.edit_message
    )
    await edit(content=post.content, view=post.view(), attachments=await post.files())


async def buy_time(interaction: discord.Interaction) -> None:
    """Before work that may outlast Discord's three seconds. A private answer must follow."""
    await interaction.response.defer(ephemeral=True, thinking=True)


async def strategy(
    interaction: discord.Interaction, strategies: StrategyCache, variant: Variant
) -> Strategy:
    """For a private answer that needs the solver, which may still be at work."""
    if not strategies.ready(variant) and not interaction.response.is_done():
        await buy_time(interaction)
    return await strategies.get(variant)


async def report(interaction: discord.Interaction, error: BaseException) -> None:
    """Tell the player what went wrong, if Discord is listening."""
    t = language_of(interaction)
    if not isinstance(error, Refused):
        log_failure("answer an interaction", error)
    match error:
        case Refused():
            post = notices.refusal(t, error)
        case StorageError():
            post = Post(t(notices.NOT_SAVED))
        case Unsolved():
            post = Post(t(notices.NOT_SOLVED))
        case discord.HTTPException() if Failure.of(error) in (Failure.REFUSED, Failure.BAD_PAYLOAD):
            post = Post(t(notices.NOT_ALLOWED))
        case _ if isinstance(error, calls.ERRORS):
            return
        case _:
            post = Post(t(notices.BROKEN))
    with suppress(*calls.ERRORS):
        await send(interaction, post)


def log_failure(task: str, error: BaseException) -> None:
    """One line for trouble outside the bot, and a traceback only for a bug."""
    if isinstance(error, StorageError):
        log.warning("Could not %s, because of the database: %s.", task, error)
    elif isinstance(error, (*calls.ERRORS, Unsolved, Refused)):
        log.warning("Could not %s: %s", task, str(error) or type(error).__name__)
    else:
        log.error("Could not %s.", task, exc_info=error)
