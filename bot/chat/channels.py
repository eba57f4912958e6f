"""What happens around a table: chat that buries it, and deletions that take it away."""

from collections.abc import Collection

import discord

from bot.chat.cog import Cog, Services
from bot.tables import turns

REPOSTS = 3
"""Between two moves. More would be a fight with a bot that cleans the channel."""


class Channels(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._reposts: dict[int, list[float]] = {}
        """By channel: when the game had last moved, at each of the latest reposts."""

    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """Counts messages. Without the Message Content intent, their text never arrives."""
        reminder = message.author == self.use.client.user and not message.components
        if not message.flags.ephemeral and not reminder:
            self.use.publisher.chatter[message.channel.id] += 1

    @Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._replace_board(event.channel_id, [event.message_id])

    @Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._replace_board(event.channel_id, event.message_ids)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close_in(channel.id)

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close_in(event.thread_id)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for game_id in await self.use.games.open_in_server(guild.id):
            await self.use.tables.change(game_id, turns.end)

    async def _replace_board(self, channel_id: int, deleted: Collection[int]) -> None:
        table = await self.use.tables.in_channel(channel_id)
        if table and table.board_id in deleted:
            latest = self._reposts.get(channel_id, [])
            if latest.count(table.active_at) < REPOSTS:
                self._reposts[channel_id] = [*latest, table.active_at][-REPOSTS:]
                await self.use.publisher.post(table)

    async def _close_in(self, channel_id: int) -> None:
        self.use.publisher.chatter.pop(channel_id, None)
        if table := await self.use.tables.in_channel(channel_id):
            await self.use.tables.change(table.id, turns.end)
