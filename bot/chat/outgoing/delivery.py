"""The ways by which a board can reach a message, and which to try when one fails."""

import asyncio
import hashlib
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.chat.outgoing import calls, responses
from bot.chat.outgoing.calls import Failure, Pacer
from bot.chat.views.post import Post
from bot.sessions.clock import Clock

_TOKEN_LIFE = 14 * 60
_RATIONED_FROM = 3600
"""Seconds. Discord rations edits to older messages."""


def new_nonce() -> str:
    """Discord posts a send only once, however often it comes with the same nonce."""
    return secrets.token_hex(12)


def nonce_for(*what: object) -> str:
    """One that is the same after a restart."""
    return hashlib.sha256(repr(what).encode()).hexdigest()[:24]


@dataclass(frozen=True)
class Channel:
    """A channel in which the bot acts by itself. Every call is paced."""

    target: discord.PartialMessageable
    pacer: Pacer

    async def send(self, post: Post, nonce: str) -> discord.Message:
        async def call() -> discord.Message:
            view = post.view()
            files = await post.files()
            return await self.target.send(
                post.content, view=view, files=files, allowed_mentions=post.mentions, nonce=nonce
            )

        return await self.pacer.call(call)

    async def edit(self, message_id: int, post: Post) -> discord.Message:
        async def call() -> discord.Message:
            message = self.target.get_partial_message(message_id)
            files = await post.files()
            return await message.edit(content=post.content, view=post.view(), attachments=files)

        return await self.pacer.call(call)

    async def delete(self, message_id: int, token: "Token | None" = None) -> None:
        """For tidying up, so a failure is no error."""
        try:
            await self.pacer.call(self.target.get_partial_message(message_id).delete)
        except calls.ERRORS as error:
            if Failure.of(error) is Failure.NOT_OURS and token and token.message_id == message_id:
                await token.delete()


@dataclass(frozen=True, slots=True)
class Token:
    """What is left of an interaction: for a quarter of an hour, it can edit its message."""

    interaction: discord.Interaction
    message_id: int
    expires: float

    @classmethod
    def of(cls, interaction: discord.Interaction, message_id: int) -> "Token":
        return cls(interaction, message_id, time.monotonic() + _TOKEN_LIFE)

    async def edit(self, post: Post) -> discord.Message:
        async with asyncio.timeout(calls.TIMEOUT):
            return await responses.edit_original(self.interaction, post)

    async def delete(self) -> None:
        with suppress(*calls.ERRORS):
            async with asyncio.timeout(calls.TIMEOUT):
                await self.interaction.delete_original_response()


@dataclass
class Delivery:
    """One message, there already or still to be sent, and the best way to it that is left.

    An interaction comes first, since its calls are outside the global rate limit and need no
    permission. Then comes the channel, if the bot can act there, and then an earlier click's token.
    """

    interaction: discord.Interaction | None
    channel: Channel | None
    token: Token | None
    message_id: int | None
    private: bool
    attachments: Sequence[discord.Attachment] = ()
    nonce: str | None = None
    digits: bool = False
    """Whether the dice's emojis are suspect."""
    hidden: bool = False
    """Whether Discord made a public board private, as it may in a server without the bot."""
    _kept: bool = False
    _maybe_answered: bool = False
    _by_token: bool = False

    async def show(self, post: Post) -> bool:
        """Make one call. False if the message came back without its picture."""
        kept, self.attachments = post.among(self.attachments), ()
        self._kept = bool(kept)
        message: object
        if self.interaction:
            async with asyncio.timeout(calls.TIMEOUT):
                if self._maybe_answered or self.interaction.response.is_done():
                    message = await responses.edit_original(self.interaction, post, kept)
                else:
                    new = self.message_id is None
                    message = await responses.respond(
                        self.interaction, post, kept, new=new, private=self.private
                    )
        elif self.token and (self._by_token or not self.channel):
            message = await self.token.edit(post)
        else:
            assert self.channel
            to = self.message_id
            message = await (
                self.channel.edit(to, post)
                if to
                else self.channel.send(post, self.nonce or new_nonce())
            )
        if not isinstance(message, discord.Message):
            return True
        self.message_id, self.attachments = message.id, message.attachments
        self.hidden = message.flags.ephemeral and not self.private
        return not kept or bool(post.among(message.attachments))

    def reroute(self, error: Exception) -> bool:
        """Pick the way for the next call. False if none makes sense: refusals get a bot banned."""
        failure = Failure.MESSAGE_LOST if self._rationed(error) else Failure.of(error)
        if self._by_token:
            self._by_token, self.token, self.message_id = False, None, None
            return True
        match failure:
            case Failure.BAD_PAYLOAD:
                # The picture to keep is gone, or else an emoji is.
                self.digits |= not self._kept or "emoji" in str(error).lower()
            case Failure.ANSWERED if self.message_id is None and not self._maybe_answered:
                return False  # by another process, so a second post would be one too many
            case Failure.PASSING | Failure.ANSWERED if self.interaction and not self.channel:
                self._maybe_answered = True
            case Failure.PASSING | Failure.ANSWERED | Failure.TOKEN_LOST if (
                self.interaction and self.channel
            ):
                self.interaction = None
            case Failure.NOT_OURS if self.token and self.token.message_id == self.message_id:
                self._by_token = True
            case Failure.MESSAGE_LOST | Failure.NOT_OURS if self.channel and self.message_id:
                if self.interaction and self.interaction.response.is_done():
                    self.interaction = None
                self.message_id = None
            case Failure.MESSAGE_LOST if self.interaction and self.channel:
                self.interaction = None
            case _:
                return False
        return True

    def _rationed(self, error: Exception) -> bool:
        """discord.py sits out the 429 of a rationed edit, or hides its code."""
        stalled = isinstance(error, TimeoutError) or Failure.of(error) is Failure.THROTTLED
        if not stalled or not self.message_id:
            return False
        age = discord.utils.utcnow() - discord.utils.snowflake_time(self.message_id)
        return age.total_seconds() > _RATIONED_FROM


@dataclass(frozen=True)
class Channels:
    client: discord.Client
    clock: Clock
    pacer: Pacer

    def channel_at(self, channel_id: int, scope_id: int) -> Channel:
        return Channel(
            self.client.get_partial_messageable(channel_id, guild_id=scope_id), self.pacer
        )
