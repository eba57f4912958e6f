"""The way of a click on a table, and all that follows it: computers, reminders, a new board."""

import asyncio
from dataclasses import replace

import discord

from bot.errors import Refused
from bot.locales import language
from bot.sessions import deadlines, turns
from bot.sessions.clock import Clock
from bot.sessions.refusals import Denied
from bot.sessions.tables import Step, Tables
from bot.storage.table import Table
from cogs import permissions, replies
from cogs.boards import CALL_TIMEOUT, Boards
from cogs.outlets import Failure
from cogs.views import notices


class Dealer:
    def __init__(self, tables: Tables, boards: Boards, clock: Clock) -> None:
        self._tables = tables
        self._boards = boards
        self._clock = clock

    async def click(
        self, interaction: discord.Interaction, game_id: int, step: Step
    ) -> Table | None:
        """Commit the step, then answer with the board. None if the click changed nothing."""
        table, message = await self._tables.get(game_id), interaction.message
        if message is None or table.channel_id not in (None, interaction.channel_id):
            raise Refused(Denied.MALFORMED)
        if table.private and interaction.user.id != table.host_id:
            raise Refused(Denied.PRIVATE_GAME)
        if table.open and message.id < (table.board_id or 0):
            await replies.update(interaction, notices.moved(language(table.language), table))
            return None
        try:
            old, new = await self._tables.transition(game_id, step)
        except Refused as refused:
            await self._heal(interaction, message, refused, await self._tables.get(game_id))
            return None
        await self._boards.answer(interaction, new)
        await self._follow_up(interaction, message, old, new)
        return new

    async def open(self, interaction: discord.Interaction, table: Table) -> None:
        """Answer with a new board."""
        await self._boards.post(table, interaction)
        if table.private and (resumed := await self._tables.resume(table)) is not table:
            await self._boards.post(resumed, interaction)

    async def attend(self, game_id: int) -> None:
        """Do what has come due at a table."""
        old, table = await self._tables.transition(
            game_id, lambda table: deadlines.elapse(table, self._clock.now())
        )
        if table.reminder_id and (deadlines.reminder_is_old(table) or not old.reminded):
            await self._boards.delete(table, table.reminder_id)
            await self._note_reminder(table, None, instead_of=table.reminder_id)
        if table.reminded and not old.reminded:
            await self._remind(table)
        if (latest := await self._tables.resume(table)) != old:
            await self._boards.refresh(latest)

    async def _heal(
        self,
        interaction: discord.Interaction,
        message: discord.Message,
        refused: Refused,
        table: Table,
    ) -> None:
        """Redraw a board that is behind, whoever clicked. Only a stale click gets no notice."""
        stale = refused.reason is Denied.STALE
        if stale or message.content != self._boards.drawn(table, interaction).content:
            await self._boards.answer(interaction, table)
        if not stale:
            await replies.report(interaction, refused)
        await self._follow_up(interaction, message, table, table)

    async def _follow_up(
        self, interaction: discord.Interaction, message: discord.Message, old: Table, table: Table
    ) -> None:
        if table.open and not table.private and message.id > (table.board_id or 0):
            # The bot died, or its answer was lost, between sending this board and noting it.
            table = await self._boards.adopt(table, message.id)
        if (resumed := await self._tables.resume(table)) is not table:
            table = resumed
            await self._boards.answer(interaction, table)
        new_turn = table.game and (
            not old.game or old.game.turn != table.game.turn or not table.open
        )
        may_post = set(permissions.lacking_at(interaction)) <= {"attach_files"}
        try:
            if new_turn and old.open and may_post and self._boards.should_move(table):
                await self._boards.post(table)
        except replies.CALL_ERRORS as error:
            replies.log_failure("move a board", error)
        if table.due_at is not None and table.due_at <= self._clock.now():
            await self.attend(table.id)

    async def _remind(self, table: Table) -> None:
        """The only message that pings. It is marked as sent beforehand, so it never comes twice."""
        channel, seat = self._boards.channel(table), table.on_turn
        if not channel or not seat or seat.user_id is None:
            return
        deadline = self._clock.on_the_wall(deadlines.turn_ends(table))
        post = notices.reminder(language(table.language), table, seat.user_id, deadline)
        ping = discord.AllowedMentions(users=[discord.Object(seat.user_id)])
        try:
            async with asyncio.timeout(CALL_TIMEOUT):
                message = await channel.send(post.content, allowed_mentions=ping)
        except replies.CALL_ERRORS as error:
            replies.log_failure("send a reminder", error)
            if Failure.of(error) is Failure.CHANNEL_LOST:
                await self._tables.change(table.id, turns.end)
            return
        if (
            await self._note_reminder(table, message.id, instead_of=None)
        ).reminder_id != message.id:
            await self._boards.delete(table, message.id)

    async def _note_reminder(
        self, table: Table, message_id: int | None, *, instead_of: int | None
    ) -> Table:
        def note(table: Table) -> Table:
            return (
                replace(table, reminder_id=message_id) if table.reminder_id == instead_of else table
            )

        return await self._tables.change(table.id, note)
