"""Reading an interaction, answering it, and the one path that every error takes."""

import asyncio
import logging
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from typing import Any
from unicodedata import category

import discord

from bot.chat.incoming import origin, permissions
from bot.chat.outgoing import calls
from bot.chat.outgoing.calls import Failure
from bot.chat.views import notices
from bot.chat.views.post import Post
from bot.errors import Refused, StorageError
from bot.locales import Language, language
from bot.rules import Variant
from bot.sessions.openings import Request
from bot.storage.servers import Servers
from bot.strategy import Strategy
from bot.strategy.cache import StrategyCache, Unsolved

log = logging.getLogger(__name__)

QUERY_PATIENCE, UPLOAD_PATIENCE = 1.0, 1.5
"""Seconds, of the three that a first answer has."""
_BLANKS = set("\u115f\u1160\u2800\u3164\uffa0")
"""Letters and symbols that print as a space."""


def language_of(interaction: discord.Interaction) -> Language:
    return language(interaction.locale.value)


async def public_language(interaction: discord.Interaction, servers: Servers) -> Language:
    code = (await servers.load(origin.scope(interaction))).language
    return language(code) if code else language_of(interaction)


def request(interaction: discord.Interaction) -> Request:
    user, code = interaction.user, language_of(interaction).code
    return Request(
        interaction.id,
        origin.scope(interaction),
        origin.chat(interaction),
        user.id,
        name_of(user),
        user.name,
        code,
    )


def name_of(user: discord.User | discord.Member) -> str:
    """The display name, unless there is nothing in it to see."""
    return _visible(user.display_name, user.name)


def picked_people(interaction: discord.Interaction, user_ids: list[int]) -> dict[int, str]:
    """The names that came with a menu of people. A bot cannot play, so it is left out."""
    resolved: Any = dict(interaction.data or {}).get("resolved", {})
    found = {}
    for user_id in user_ids:
        user, member = (
            resolved.get(kind, {}).get(str(user_id), {}) for kind in ("users", "members")
        )
        if not user.get("bot"):
            shown = member.get("nick") or user.get("global_name") or ""
            found[user_id] = _visible(shown, user.get("username", ""))
    return found


def _visible(name: str, fallback: str) -> str:
    return name if {each for each in name if category(each)[0] in "LNPS"} - _BLANKS else fallback


async def send(interaction: discord.Interaction, post: Post, *, private: bool = True) -> None:
    """Answer with a new message."""
    if not interaction.response.is_done():
        await respond(interaction, post, new=True, private=private)
    elif interaction.extras.get("thinking"):
        await edit_original(interaction, post)
    else:
        view, files = post.view(), await post.files()
        await interaction.followup.send(
            post.content, view=view, files=files, ephemeral=private, allowed_mentions=post.mentions
        )


async def announce(interaction: discord.Interaction, post: Post) -> discord.Message | None:
    """Answer for all to see. None if Discord made the answer private, which it then says."""
    message = await respond(interaction, post, new=True, private=False)
    assert isinstance(message, discord.Message)
    if not message.flags.ephemeral:
        return message
    await edit_original(interaction, notices.forced_private(language_of(interaction)))
    return None


async def update(interaction: discord.Interaction, post: Post) -> None:
    """Answer by rewriting the clicked message."""
    if interaction.response.is_done():
        await edit_original(interaction, post)
    else:
        there = interaction.message.attachments if interaction.message else ()
        kept = post.among(there) if post.upload and post.upload.card else ()
        await respond(interaction, post, kept, new=False)


async def respond(
    interaction: discord.Interaction,
    post: Post,
    kept: Sequence[discord.Attachment] = (),
    *,
    new: bool,
    private: bool = True,
) -> object:
    """Give the first answer, and return its message.

    An upload that is slow to go out gives way to a bare "wait", and is then sent as an edit.
    """
    response, view = interaction.response, post.view()
    files = [] if kept else await post.files()
    try:
        async with asyncio.timeout(UPLOAD_PATIENCE if files else None):
            if new:
                sent = await response.send_message(
                    post.content,
                    view=view,
                    files=files,
                    ephemeral=private,
                    allowed_mentions=post.mentions,
                )
                return sent.resource
            edited = await response.edit_message(
                content=post.content, view=view, attachments=[*kept, *files]
            )
            return edited and edited.resource
    except TimeoutError:
        with suppress(discord.HTTPException):  # it arrived after all, or the edit will tell
            await response.defer(ephemeral=private, thinking=new)
        return await edit_original(interaction, post)


async def edit_original(
    interaction: discord.Interaction, post: Post, kept: Sequence[discord.Attachment] = ()
) -> discord.Message:
    message = await interaction.edit_original_response(
        content=post.content, view=post.view(), attachments=kept or await post.files()
    )
    interaction.extras.pop("thinking", None)
    return message


async def buy_time(interaction: discord.Interaction) -> None:
    """Before work that may outlast Discord's three seconds. A private answer must follow."""
    await interaction.response.defer(ephemeral=True, thinking=True)
    interaction.extras["thinking"] = True


async def in_time(
    interaction: discord.Interaction,
    draw: Awaitable[Post],
    *,
    new: bool = True,
    private: bool = True,
) -> None:
    """Answer with a post whose queries may be slow: at once if it can be had, else after a wait."""
    drawing = asyncio.ensure_future(draw)
    try:
        await asyncio.wait((drawing,), timeout=QUERY_PATIENCE)
        if not drawing.done() and not interaction.response.is_done():
            await interaction.response.defer(ephemeral=private, thinking=new)
            interaction.extras["thinking"] = new
        post = await drawing
    finally:
        drawing.cancel()
    await (send(interaction, post, private=private) if new else update(interaction, post))


async def strategy(
    interaction: discord.Interaction, strategies: StrategyCache, variant: Variant
) -> Strategy:
    """For a private answer that needs the solver, which may still be at work."""
    if not strategies.ready(variant) and not interaction.response.is_done():
        await buy_time(interaction)
    return await strategies.get(variant)


async def report(interaction: discord.Interaction, error: BaseException) -> None:
    """Tell the player what went wrong, if Discord is listening."""
    if not isinstance(error, Refused):
        log_failure("answer an interaction", error)
    if isinstance(error, calls.ERRORS) and Failure.of(error) not in calls.REFUSALS:
        return
    with suppress(*calls.ERRORS):
        await send(interaction, explanation(interaction, error))


def explanation(interaction: discord.Interaction, error: BaseException) -> Post:
    t = language_of(interaction)
    match error:
        case Refused():
            return notices.refusal(t, error, threads=permissions.can_open_thread(interaction))
        case StorageError():
            return Post(t(notices.NOT_SAVED))
        case Unsolved():
            return Post(t(notices.NOT_SOLVED))
        case discord.HTTPException() if Failure.of(error) in calls.REFUSALS:
            said = t(notices.NOT_ALLOWED_BECAUSE.get(error.code, notices.NOT_ALLOWED))
            asks = error.code not in notices.NOT_ALLOWED_BECAUSE and origin.in_own_server(
                interaction
            )
            return Post(f"{said} {t(notices.ASK_MODERATOR)}" if asks else said)
        case _:
            return Post(
                t(notices.NOT_REACHED if isinstance(error, calls.ERRORS) else notices.BROKEN)
            )


def log_failure(task: str, error: BaseException) -> None:
    """One line for trouble outside the bot, and a traceback only for a bug."""
    if isinstance(error, StorageError):
        log.warning("Could not %s, because of the database: %s.", task, error)
    elif Failure.of(error) is Failure.ANSWERED:
        log.warning(
            "Could not %s: it had an answer. Is a second bot running with this token?", task
        )
    elif isinstance(error, (*calls.ERRORS, Unsolved, Refused)):
        log.warning("Could not %s: %s", task, str(error) or type(error).__name__)
    else:
        log.error("Could not %s.", task, exc_info=error)
