"""The calls that an interaction's token allows. They need no permission, and no pacing."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import discord
from discord import Interaction

from bot.chat.incoming.router import MENTIONS
from bot.chat.views.post import Post

UPLOAD_PATIENCE = 1.5
"""Seconds, of the three that a first answer has."""
THINKING = "thinking"
"""A key of `Interaction.extras`: true while the answer is a "thinking…" that awaits its post."""
EDITED = "edited"
"""A key of `Interaction.extras`: present once an edit of the first answer has worked."""


def answered(interaction: Interaction) -> bool:
    """Whether the interaction has its first answer.

    discord.py misses one whose reply was lost, so an edit that has worked counts as proof too.
    """
    return interaction.response.is_done() or EDITED in interaction.extras


async def respond(
    interaction: Interaction,
    post: Post,
    kept: Sequence[discord.Attachment] = (),
    *,
    new: bool,
    private: bool = True,
) -> discord.Message:
    """Give the first answer, and return its message.

    If its file takes too long to make or to upload, the interaction is deferred instead, and the
    post is sent as an edit.
    """
    post = _tappable(interaction, post)
    response, uploads = interaction.response, post.upload and not kept
    sent: discord.InteractionCallbackResponse | None
    try:
        async with asyncio.timeout(UPLOAD_PATIENCE if uploads else None):
            if new:
                sent = await response.send_message(**await post.as_new(), ephemeral=private)
            else:
                sent = await response.edit_message(**await post.as_edit(kept))
    except TimeoutError:
        with suppress(discord.HTTPException):  # the upload may have arrived after all
            await response.defer(ephemeral=private, thinking=new)
        return await edit_original(interaction, post)
    assert sent
    assert isinstance(sent.resource, discord.Message)
    return sent.resource


async def edit_original(
    interaction: Interaction, post: Post, kept: Sequence[discord.Attachment] = ()
) -> discord.Message:
    post = _tappable(interaction, post)
    message = await interaction.edit_original_response(**await post.as_edit(kept))
    interaction.extras.pop(THINKING, None)
    interaction.extras[EDITED] = True
    return message


async def follow_up(interaction: Interaction, post: Post, *, private: bool) -> discord.Message:
    """Add a message after the first answer."""
    message: discord.Message = await interaction.followup.send(
        **await _tappable(interaction, post).as_new(), ephemeral=private, wait=True
    )
    return message


def _tappable(interaction: Interaction, post: Post) -> Post:
    """Turn command names such as `/yahtzee start` into mentions that can be tapped.

    Text that a person typed never matches, since `text.literal` escapes it.
    """
    if "`/" not in post.content:
        return post
    known = interaction.extras.get(MENTIONS, {})
    return replace(post, content=re.sub("`/[^`]+`", lambda m: known.get(m[0], m[0]), post.content))
