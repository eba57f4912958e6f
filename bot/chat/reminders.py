"""What comes due at a table while nobody clicks: a reminder, the Skip button, its closing."""

from dataclasses import replace

import discord

from bot.chat import calls, replies
from bot.chat.calls import Failure
from bot.chat.publisher import Publisher
from bot.chat.views import notices
from bot.locales import language
from bot.sessions.clock import Clock
from bot.sessions.tables import Tables
from bot.tables import deadlines, turns
from bot.tables.table import Table

LATER_TRIES = 3


class Reminders:
    def __init__(
        self, client: discord.Client, tables: Tables, publisher: Publisher, clock: Clock
    ) -> None:
        self._client = client
        self._tables = tables
        self._publisher = publisher
        self._clock = clock

    async def run_due(self, game_id: int) -> None:
        failures = self._publisher.behind.pop(game_id, None)
        old, table = await self._tables.transition(game_id, self._apply_deadlines)
        if old.reminder_id and not table.reminder_id:
            await self._publisher.delete(table, old.reminder_id)
        if table.reminded and not old.reminded:
            await self._remind(table)
        if (latest := await self._tables.resume(table)) != old or failures is not None:
            await self._redraw(latest, failures or 0)

    async def _redraw(self, table: Table, failures: int) -> None:
        """Nobody may be there to click, so a passing fault gets another try at the next tick."""
        try:
            await self._publisher.refresh(table)
        except calls.ERRORS as error:
            if Failure.of(error) is Failure.PASSING and failures < LATER_TRIES:
                self._publisher.behind[table.id] = failures + 1
            raise

    def _apply_deadlines(self, table: Table) -> Table:
        now = self._clock.now()
        # The bot was removed from the server while it was down, which is no player's fault.
        removed = self._client.is_ready() and not self._client.get_guild(table.guild_id or 0)
        if removed and not table.private and now >= deadlines.closes(table):
            table = turns.end(table)
        return deadlines.apply_deadlines(table, now)

    async def _remind(self, table: Table) -> None:
        """The only message that pings. It is marked as sent beforehand, so it never comes twice."""
        channel, seat = self._publisher.channel(table), table.on_turn
        if not channel or not seat or seat.user_id is None:
            return
        deadline = self._clock.on_the_wall(deadlines.turn_ends(table))
        post = notices.reminder(language(table.language), table, seat.user_id, deadline)
        ping = discord.AllowedMentions(users=[discord.Object(seat.user_id)])
        try:
            message = await calls.in_channel(channel.send(post.content, allowed_mentions=ping))
        except calls.ERRORS as error:
            replies.log_failure("send a reminder", error)
            if Failure.of(error) is Failure.CHANNEL_LOST:
                await self._tables.change(table.id, turns.end)
            return

        def note(latest: Table) -> Table:
            same_turn = latest.open and latest.turn_at == table.turn_at and not latest.reminder_id
            return replace(latest, reminder_id=message.id) if same_turn else latest

        if (await self._tables.change(table.id, note)).reminder_id != message.id:
            await self._publisher.delete(table, message.id)
