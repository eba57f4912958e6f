"""Keeping a table's one message current, though calls are slow, lost or overtake each other."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import discord

from bot.chat import calls, permissions, replies
from bot.chat.calls import Failure
from bot.chat.delivery import Delivery
from bot.chat.views.context import RenderContext
from bot.chat.views.post import Post
from bot.chat.views.table import draw
from bot.errors import StorageError
from bot.locales import Language, language
from bot.sessions.clock import Clock
from bot.sessions.tables import Tables
from bot.tables import turns
from bot.tables.table import Table

MAX_CALLS = 3
BURIED_UNDER = 6
OLD = timedelta(minutes=50)
"""Discord rations edits to messages older than an hour."""


class Publisher:
    def __init__(self, client: discord.Client, tables: Tables, clock: Clock) -> None:
        self.emojis: dict[tuple[int, bool], discord.PartialEmoji] = {}
        self.chatter: Counter[int] = Counter()
        """By channel: the messages since its last new board."""
        self.behind: dict[int, int] = {}
        """Games whose board the timer must redraw, with how often it has failed to."""
        self._client = client
        self._tables = tables
        self._clock = clock

    def context(self, t: Language, lacking: tuple[str, ...]) -> RenderContext:
        return RenderContext(t, self.emojis, lacking, self._clock.today(), self._clock.on_the_wall)

    def drawn(self, table: Table, interaction: discord.Interaction | None) -> Post:
        t = language(table.language)
        if interaction is None:
            lacking = permissions.lacking_in(self._client, table.channel_id or 0)
        else:
            lacking = permissions.lacking_at(interaction)
            t = replies.language_of(interaction) if table.private else t
        return draw(self.context(t, lacking), table)

    def channel(self, table: Table) -> discord.PartialMessageable | None:
        if table.channel_id is None:
            return None
        return self._client.get_partial_messageable(table.channel_id, guild_id=table.guild_id)

    async def answer(self, interaction: discord.Interaction, table: Table) -> None:
        """Redraw the clicked message."""
        message = interaction.message
        assert message
        await self._show(
            table, Delivery(interaction, self.channel(table), message.id, message.attachments)
        )

    async def post(self, table: Table, interaction: discord.Interaction | None = None) -> None:
        """Send a new board, as the answer to an interaction if there is one, and retire the old."""
        await self._show(table, Delivery(interaction, self.channel(table), None))

    async def refresh(self, table: Table) -> None:
        """Redraw a table's board when nobody has clicked on it."""
        if not table.private and (table.open or table.board_id):
            await self._show(table, Delivery(None, self.channel(table), table.board_id))

    async def adopt(self, table: Table, message_id: int) -> Table:
        """Of two boards the newer one stays, whichever is heard of first."""
        old, new = await self._tables.transition(
            table.id, lambda table: replace(table, board_id=max(table.board_id or 0, message_id))
        )
        self.chatter.pop(table.channel_id or 0, None)
        if old.board_id and old.board_id != message_id:
            await self.delete(table, min(old.board_id, message_id))
        return new

    async def delete(self, table: Table, message_id: int) -> None:
        if channel := self.channel(table):
            with suppress(*calls.ERRORS):
                await calls.in_channel(channel.get_partial_message(message_id).delete())

    def should_move(self, table: Table) -> bool:
        if table.channel_id is None or table.board_id is None:
            return False
        age = self._clock.wall() - discord.utils.snowflake_time(table.board_id)
        return self.chatter[table.channel_id] >= BURIED_UNDER or age >= OLD

    async def _show(self, table: Table, delivery: Delivery) -> None:
        """Send the latest state until it is the one that arrived last.

        No lock is held across a call: a slow one would make the clicks behind it miss their time.
        """
        interaction = delivery.interaction
        for calls_left in reversed(range(MAX_CALLS)):
            shown, arrived, aimed_at = table, False, delivery.message_id
            try:
                arrived = await delivery.show(self.drawn(table, interaction))
            except calls.ERRORS as error:
                if Failure.of(error) is Failure.CHANNEL_LOST and not table.private:
                    await self._tables.change(table.id, turns.end)
                if not calls_left or not delivery.reroute(error):
                    raise
            try:
                if not aimed_at and delivery.message_id and not table.private:
                    await self.adopt(table, delivery.message_id)
                table = await self._tables.get(table.id)
            except StorageError as error:  # the move is saved, and the next click heals the rest
                replies.log_failure("look at a table again", error)
            target = delivery.message_id or aimed_at
            if target and (table.board_id or 0) > target:
                delivery = Delivery(None, delivery.channel, table.board_id)  # it moved meanwhile
            elif arrived and table == shown:
                return
        self.behind[table.id] = 0
