"""The way of a click on a board: commit, then answer."""

from dataclasses import dataclass

import discord

from bot.chat.answers import errors, replies
from bot.chat.incoming import origin
from bot.chat.outgoing import calls
from bot.chat.outgoing.boards import Boards
from bot.chat.outgoing.calls import Failure
from bot.chat.outgoing.publisher import Entry, Publisher
from bot.chat.views import notices
from bot.chat.views.post import Post
from bot.errors import Refused
from bot.jobs.queue import Queue
from bot.locales import language
from bot.sessions.tables import Tables
from bot.tables import turns
from bot.tables.jobs import Judge
from bot.tables.refusals import Denied
from bot.tables.table import Phase, Table
from bot.tables.transition import Step

JUDGE_PATIENCE = 0.3
"""Seconds for which a result waits for its points lost to choices, which saves an edit."""


@dataclass(frozen=True)
class Moves:
    tables: Tables
    boards: Boards
    publisher: Publisher
    queue: Queue

    async def play(
        self, interaction: discord.Interaction, game_id: int, step: Step
    ) -> Table | None:
        """Commit the step, then answer with the board. None if the step was not taken."""
        async with self.publisher.holding(game_id) as entry:
            table, message = entry.table, interaction.message
            if message is None or table.channel_id not in (None, interaction.channel_id):
                raise Refused(Denied.MALFORMED)
            if table.venue.shared and message.flags.ephemeral:
                raise Refused(Denied.MALFORMED)
            if not table.venue.shared and interaction.user.id != table.host_id:
                raise Refused(Denied.NO_SUCH_GAME if table.host_id < 0 else Denied.PRIVATE_GAME)
            if table.open and message.id < (table.board_id or 0):
                await replies.update(interaction, notices.moved(language(table.language), table))
                return None
            try:
                changed = await self.tables.change(game_id, step)
            except Refused as refused:
                changed = None
                await self._heal(entry, interaction, message, refused)
            else:
                if entry.table.phase is Phase.FINISHED:
                    await self.queue.wait_for(Judge(game_id), JUDGE_PATIENCE)
                await self.publisher.answer(entry, interaction)
            if entry.table.open and table.venue.shared and message.id > (entry.table.board_id or 0):
                # The bot died, or its answer was lost, between sending this board and noting it.
                await self.publisher.adopt(entry, message.id)
            if await self.tables.resume(entry.table):
                await self.publisher.answer(entry, interaction)
            return changed

    async def open(self, interaction: discord.Interaction | None, game_id: int) -> None:
        """Send a new board, as the answer to an interaction if there is one."""
        async with self.publisher.holding(game_id) as entry:
            if (
                interaction
                and interaction.response.is_done()
                and not interaction.extras.get("thinking")
            ):
                # The first answer went to another message, so this one is a follow-up.
                await replies.send(interaction, await self.boards.draw(entry.table, interaction))
                return
            try:
                seen = await self.publisher.post(entry, interaction)
            except calls.ERRORS as error:
                if Failure.of(error) in (Failure.REFUSED, Failure.TOKEN_LOST):
                    await self._drop_unseen(entry.table)
                raise
            if interaction and not seen:
                await self._drop_unseen(entry.table)
                await replies.update(
                    interaction, notices.forced_private(origin.language_of(interaction))
                )
            elif not entry.table.venue.reachable and await self.tables.resume(entry.table):
                await self.publisher.post(entry, interaction)

    async def confirm(
        self, interaction: discord.Interaction, game_id: int, step: Step, done: Post
    ) -> None:
        """Take a step that was asked about in private. Its board is elsewhere."""
        async with self.publisher.holding(game_id) as entry:
            table = await self.tables.change(game_id, step)
            here = table.channel_id == interaction.channel_id
            if here and not table.venue.reachable and not self.boards.token(table):
                await self.publisher.post(entry, interaction)  # nothing else would tell the others
                return
        await replies.update(interaction, done)

    async def _drop_unseen(self, table: Table) -> None:
        """Or it would block the channel."""
        if table.phase is Phase.LOBBY and table.board_id is None:
            await self.tables.change(table.id, turns.end)

    async def _heal(
        self,
        entry: Entry,
        interaction: discord.Interaction,
        message: discord.Message,
        refused: Refused,
    ) -> None:
        """Redraw a board that is behind, whoever clicked. Only a stale click gets no notice."""
        stale = refused.reason is Denied.STALE
        if stale or message.content != (await self.boards.draw(entry.table, interaction)).content:
            await self.publisher.answer(entry, interaction)
        if not stale:
            await errors.report(interaction, refused)
