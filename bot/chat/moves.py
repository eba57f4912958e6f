"""The way of a click on a table: commit, answer, and then whatever follows from it."""

import discord

from bot.chat import calls, permissions, replies
from bot.chat.calls import Failure
from bot.chat.publisher import Publisher
from bot.chat.reminders import Reminders
from bot.chat.views import notices
from bot.errors import Refused, StorageError
from bot.locales import language
from bot.sessions.clock import Clock
from bot.sessions.tables import Step, Tables
from bot.tables import turns
from bot.tables.refusals import Denied
from bot.tables.table import Phase, Table


class Moves:
    def __init__(
        self, tables: Tables, publisher: Publisher, reminders: Reminders, clock: Clock
    ) -> None:
        self._tables = tables
        self._publisher = publisher
        self._reminders = reminders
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
            table = await self._tables.get(game_id)
            await self._heal(interaction, message, refused, table)
            await self._follow_up(interaction, message, table, table)
            return None
        await self._publisher.answer(interaction, new)
        await self._follow_up(interaction, message, old, new)
        return new

    async def open(self, interaction: discord.Interaction, table: Table) -> None:
        """Answer with a new board."""
        try:
            await self._publisher.post(table, interaction)
        except calls.ERRORS as error:
            unseen = table.phase is Phase.LOBBY and table.board_id is None
            if unseen and Failure.of(error) is Failure.REFUSED:
                await self._tables.change(table.id, turns.end)  # or it would block the channel
            raise
        if table.private and (resumed := await self._tables.resume(table)) is not table:
            await self._publisher.post(resumed, interaction)

    async def announce(self, table: Table) -> None:
        """Show a change that was not made on the board, such as somebody's leaving."""
        try:
            show = (
                self._publisher.post
                if self._publisher.should_move(table)
                else self._publisher.refresh
            )
            await show(table)
            await self._run_due(table)
        except (*calls.ERRORS, StorageError) as error:
            replies.log_failure("redraw a board", error)

    async def _heal(
        self,
        interaction: discord.Interaction,
        message: discord.Message,
        refused: Refused,
        table: Table,
    ) -> None:
        """Redraw a board that is behind, whoever clicked. Only a stale click gets no notice."""
        stale = refused.reason is Denied.STALE
        if stale or message.content != self._publisher.drawn(table, interaction).content:
            await self._publisher.answer(interaction, table)
        if not stale:
            await replies.report(interaction, refused)

    async def _follow_up(
        self, interaction: discord.Interaction, message: discord.Message, old: Table, table: Table
    ) -> None:
        """The click has its answer, so trouble from here on is not the player's."""
        try:
            if table.open and not table.private and message.id > (table.board_id or 0):
                # The bot died, or its answer was lost, between sending this board and noting it.
                table = await self._publisher.adopt(table, message.id)
            if (resumed := await self._tables.resume(table)) is not table:
                table = resumed
                await self._publisher.answer(interaction, table)
            may_post = set(permissions.lacking_at(interaction)) <= {"attach_files"}
            if may_post and _turn_changed(old, table) and self._publisher.should_move(table):
                await self._publisher.post(table)
            await self._run_due(table)
        except (*calls.ERRORS, StorageError) as error:
            replies.log_failure("follow up on a click", error)

    async def _run_due(self, table: Table) -> None:
        if table.due_at is not None and table.due_at <= self._clock.now():
            await self._reminders.run_due(table.id)


def _turn_changed(old: Table, new: Table) -> bool:
    if not old.open or not new.game:
        return False
    return not new.open or not old.game or old.game.turn != new.game.turn
