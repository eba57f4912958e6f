"""The calls that the bot makes unasked: to a channel, or with the token of an earlier click."""

import asyncio
import hashlib
import time

import discord
from discord import Interaction
from discord.http import Route

from bot.chat.outgoing import calls
from bot.chat.outgoing.calls import Failure, Pacer
from bot.chat.views.post import Post

TOKEN_LIFE = 14 * 60


def nonce_for(*what: object) -> str:
    """For a few minutes, Discord posts a send only once however often its nonce comes."""
    return hashlib.sha256(" ".join(map(str, what)).encode()).hexdigest()[:24]


class Sender:
    def __init__(self, client: discord.Client) -> None:
        self.client = client
        self.pacer = Pacer()
        self._clicks: dict[int | None, tuple[Interaction, float]] = {}
        """By message, its last click and when that expires. The oldest come first."""

    def keep_click(self, interaction: Interaction, message_id: int) -> None:
        """Its token reaches the message where no call to the channel can."""
        now = time.monotonic()
        self._clicks.pop(message_id, None)
        self._clicks[message_id] = (interaction, now + TOKEN_LIFE)
        while self._clicks[oldest := next(iter(self._clicks))][1] < now:
            del self._clicks[oldest]

    def last_click(self, message_id: int | None) -> Interaction | None:
        interaction, expires = self._clicks.get(message_id, (None, 0))
        return interaction if expires > time.monotonic() else None

    async def send(self, channel_id: int, post: Post, nonce: str) -> discord.Message:
        async def call() -> discord.Message:
            channel = self.client.get_partial_messageable(channel_id)
            return await channel.send(**await post.as_new(), nonce=nonce)

        return await self.pacer.call(call)

    async def edit(self, channel_id: int, message_id: int, post: Post) -> discord.Message:
        async def call() -> discord.Message:
            return await self._message(channel_id, message_id).edit(**await post.as_edit())

        return await self.pacer.call(call)

    async def delete(self, channel_id: int | None, message_id: int) -> None:
        """With no channel given, or if the channel refuses, the last click's token is tried."""
        try:
            if channel_id:
                return await self.pacer.call(self._message(channel_id, message_id).delete)
        except calls.ERRORS as error:
            if Failure.of(error) not in (Failure.NOT_OURS, Failure.NO_ACCESS):
                raise
        if click := self.last_click(message_id):
            async with asyncio.timeout(calls.TIMEOUT):
                await click.delete_original_response()
        return None

    async def find_answer(self, token: str) -> int | None:
        """The public message that an interaction was answered with, even by an earlier process."""
        path = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
        route = Route("GET", path, webhook_id=self.client.application_id, webhook_token=token)
        try:
            message = await self.pacer.call(lambda: self.client.http.request(route))
        except calls.ERRORS as error:
            if calls.pause_after(error, 0):
                raise
            return None
        private = message.get("flags", 0) & discord.MessageFlags.ephemeral.flag
        return None if private else int(message["id"])

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self.client.get_partial_messageable(channel_id).get_partial_message(message_id)
