"""The calls that an interaction's token allows. They need no permission, and no pacing."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import discord
from discord import Interaction

from bot.chat.views.post import Post

UPLOAD_PATIENCE = 1.5
"""Seconds, of the three that a first answer has."""


async def respond(
    interaction: Interaction,
    post: Post,
    kept: Sequence[discord.Attachment] = (),
    *,
    new: bool,
    private: bool = True,
) -> discord.Message:
    """Give the first answer, and return its message.

    An upload that is slow to go out gives way to a bare "wait", and is then sent as an edit.
    """
    response, view = interaction.response, post.view()
    files = [] if kept else await post.files()
    sent: discord.InteractionCallbackResponse | None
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
            else:
                sent = await response.edit_message(
                    content=post.content, view=view, attachments=[*kept, *files]
                )
    except TimeoutError:
        with suppress(discord.HTTPException):  # it arrived after all, or the edit will tell
            await response.defer(ephemeral=private, thinking=new)
        return await edit_original(interaction, post)
    assert sent
    assert isinstance(sent.resource, discord.Message)
    return sent.resource


async def edit_original(
    interaction: Interaction, post: Post, kept: Sequence[discord.Attachment] = ()
) -> discord.Message:
    message = await interaction.edit_original_response(
        content=post.content, view=post.view(), attachments=kept or await post.files()
    )
    interaction.extras.pop("thinking", None)
    return message


async def follow_up(interaction: Interaction, post: Post, *, private: bool) -> None:
    """Add a message after the first answer."""
    files = await post.files()
    await interaction.followup.send(
        post.content,
        view=post.view(),
        files=files,
        ephemeral=private,
        allowed_mentions=post.mentions,
    )
