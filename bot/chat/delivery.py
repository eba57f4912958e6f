"""The calls by which a board can reach a message."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.chat import calls
from bot.chat.calls import Failure, Pacer
from bot.chat.views.post import Post

Files = Sequence[discord.Attachment | discord.File]


@dataclass(frozen=True)
class Channel:
    """A channel in which the bot acts by itself. Every call is paced."""

    target: discord.PartialMessageable
    pacer: Pacer

    async def send(self, post: Post) -> discord.Message:
        async def call() -> discord.Message:
            return await self.target.send(
                post.content,
                view=post.view(),
                files=await post.files(),
                allowed_mentions=post.mentions,
            )

        return await self.pacer.call(call)

    async def edit(self, message_id: int, post: Post) -> discord.Message:
        async def call() -> discord.Message:
            message = self.target.get_partial_message(message_id)
            return await message.edit(
                content=post.content, view=post.view(), attachments=await post.files()
            )

        return await self.pacer.call(call)

    async def delete(self, message_id: int) -> None:
        """For tidying up, so a failure is of no account."""
        with suppress(*calls.ERRORS):
            await self.pacer.call(self.target.get_partial_message(message_id).delete)


@dataclass
class Delivery:
    """One message, there already or still to be sent, and the best way to it that is left.

    An interaction comes first, since its calls are outside the global rate limit and need no
    permission. The channel takes over when that fails; a private message has none.
    """

    interaction: discord.Interaction | None
    channel: Channel | None
    message_id: int | None
    private: bool = False
    attachments: Sequence[discord.Attachment] = ()
    maybe_answered: bool = False

    async def show(self, post: Post) -> bool:
        """Make one call. False if the message came back without its picture."""
        kept, self.attachments = post.among(self.attachments), ()
        message: object
        if self.interaction:
            async with asyncio.timeout(calls.TIMEOUT):
                files: Files = kept or await post.files()
                message = await self._by_interaction(self.interaction, post, files)
        else:
            assert self.channel
            to = self.message_id
            message = await (self.channel.edit(to, post) if to else self.channel.send(post))
        if not isinstance(message, discord.Message):
            return True
        self.message_id, self.attachments = message.id, message.attachments
        return not kept or bool(post.among(message.attachments))

    def reroute(self, error: Exception) -> bool:
        """Pick the way for the next call. False if none makes sense: refusals get a bot banned."""
        match Failure.of(error):
            case Failure.BAD_PAYLOAD:
                return True
            case Failure.PASSING if self.channel is None:
                self.maybe_answered = True
                return True
            case Failure.PASSING | Failure.TOKEN_LOST if self.channel and self.interaction:
                self.interaction = None
                return True
            case Failure.MESSAGE_LOST if self.channel and self.message_id:
                if self.interaction and self.interaction.response.is_done():
                    self.interaction = None
                self.message_id = None
                return True
            case _:
                return False

    async def _by_interaction(
        self, interaction: discord.Interaction, post: Post, files: Files
    ) -> object:
        content, view, response = post.content, post.view(), interaction.response
        if self.maybe_answered or response.is_done():
            edit = interaction.edit_original_response
            return await edit(content=content, view=view, attachments=files)
        if self.message_id is None:
            sent = await response.send_message(
                content, view=view, files=_new(files), ephemeral=self.private
            )
            return sent.resource
        edited = await response.edit_message(content=content, view=view, attachments=files)
        return edited and edited.resource


def _new(files: Files) -> list[discord.File]:
    return [file for file in files if isinstance(file, discord.File)]
