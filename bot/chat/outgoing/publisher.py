"""The one way out: every commit is heard of here, and stays owed until its chat has seen it."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

import discord

from bot.chat.outgoing import calls
from bot.chat.outgoing.boards import Boards
from bot.chat.outgoing.calls import Failure
from bot.chat.outgoing.delivery import Delivery, Token, new_nonce
from bot.chat.outgoing.placement import Placement
from bot.chat.views.post import Post
from bot.errors import StorageError
from bot.sessions.tables import Tables
from bot.tables import deadlines, turns
from bot.tables.table import Pace, Table
from bot.tables.transition import Change

MAX_CALLS = 3
# Seconds until the next try. They double with each failure.
_PAUSES, _LONGEST_PAUSE = {Failure.PASSING: 4, Failure.THROTTLED: 60}, 600


@dataclass(eq=False)
class Entry:
    """A table as last committed, and what its chat is owed."""

    table: Table
    shown: int | None
    """The revision that arrived last, if that is known."""
    spoilt: int = 0
    """How many calls have come back out of date. Each may have undone any that overlapped it."""
    move: bool = False
    """The board belongs at the bottom."""
    remind: bool = False
    litter: list[tuple[int, Token | None]] = field(default_factory=list)
    """Messages to delete, with the token that the table had then."""
    sending: tuple[str, int] | None = None
    """The nonce and revision of a new board that may have arrived unheard."""
    holders: int = 0
    failures: int = 0
    retry_at: float = 0

    @property
    def dirty(self) -> bool:
        return self.shown != self.table.revision

    @property
    def owes(self) -> bool:
        return self.dirty or self.move or self.remind or bool(self.litter)


class Publisher:
    """A click holds its table's entry and answers by itself. What is left is sent from here."""

    def __init__(self, tables: Tables, boards: Boards) -> None:
        self.placement = Placement()
        self._tables, self._boards = tables, boards
        self._entries: dict[int, Entry] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        tables.on_change = self._hear

    @asynccontextmanager
    async def holding(self, game_id: int) -> AsyncIterator[Entry]:
        entry = self._entry(await self._tables.get(game_id))
        entry.holders += 1
        try:
            yield entry
        finally:
            entry.holders -= 1
            self._release(entry)

    async def answer(self, entry: Entry, interaction: discord.Interaction) -> None:
        """Redraw the clicked message."""
        assert interaction.message
        delivery = self._boards.delivery(entry.table, interaction, interaction.message.id)
        delivery.attachments = interaction.message.attachments
        await self._show(entry, delivery)

    async def post(self, entry: Entry, interaction: discord.Interaction | None) -> bool:
        """Send a new board, as the answer to an interaction if there is one, and retire the old.

        False if the others in the chat cannot see it.
        """
        delivery = self._boards.delivery(entry.table, interaction, None)
        await self._show(entry, delivery)
        return not delivery.hidden

    async def redraw(self, entry: Entry) -> None:
        delivery = self._boards.delivery(entry.table, None, entry.table.board_id)
        if delivery.token and not delivery.channel:
            delivery.message_id = delivery.token.message_id
        await self._show(entry, delivery)

    async def reach(self, game_id: int) -> bool:
        """Redraw a board that has not changed. False if that did not arrive."""
        async with self.holding(game_id) as entry:
            seen = entry.table.open and entry.table.board_id is not None
            return seen and await self._attempt(entry, "redraw a board", self.redraw(entry))

    async def adopt(self, entry: Entry, message_id: int) -> None:
        """Make a message the table's board, unless there is a newer one."""
        entry.move = False
        self.placement.chatter.pop(entry.table.id, None)
        try:
            if other := await self._boards.adopt(entry.table, message_id):
                entry.litter.append((other, self._boards.token(entry.table)))
                entry.remind |= entry.table.reminder_id is not None
        except StorageError as error:  # the next click on it tries again
            calls.log_failure("note a new board", error)

    def retry(self) -> None:
        for entry in list(self._entries.values()):
            self._release(entry)

    async def stop(self, patience: float = 0) -> None:
        if self._tasks and patience > 0:
            await asyncio.wait(self._tasks, timeout=patience)
        self._entries.clear()
        for task in self._tasks:
            task.cancel()

    def _entry(self, table: Table) -> Entry:
        return self._entries.setdefault(table.id, Entry(table, table.revision))

    def _hear(self, change: Change) -> None:
        entry, table = self._entry(change.old), change.new
        entry.table = table
        entry.remind |= change.reminder_due or change.result_due
        if change.turn_ended and self.placement.should_move(table, self._boards.clock.now().wall):
            entry.move = self._boards.may_post(table)
        if change.spent_reminder:
            entry.litter.append((change.spent_reminder, None))
        if table.revision != change.old.revision:
            entry.retry_at = 0
        if not table.open:
            self.placement.forget(table.id)
        self._release(entry)

    def _release(self, entry: Entry) -> None:
        if entry.holders or self._entries.get(entry.table.id) is not entry:
            return
        table = entry.table
        if not entry.owes or not (table.venue.reachable or self._boards.token(table)):
            del self._entries[entry.table.id]
        elif entry.retry_at <= time.monotonic():
            entry.holders += 1
            task = asyncio.create_task(self._catch_up(entry))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _catch_up(self, entry: Entry) -> None:
        """A board and a relaxed ping are tried again after a failure. The rest would be late."""
        try:
            if entry.table.venue.shared and not entry.table.open and not entry.table.board_id:
                entry.shown = entry.table.revision  # nobody has ever seen it
            if entry.dirty:
                await self._attempt(entry, "redraw a board", self.redraw(entry))
            if entry.move:
                entry.move = False
                await self._attempt(entry, "move a board", self.post(entry, None))
            while entry.litter:
                await self._boards.delete(entry.table, *entry.litter.pop())
            if entry.remind:
                await self._attempt(entry, "send a reminder", self._remind(entry))
        finally:
            entry.holders -= 1
        self._release(entry)

    async def _remind(self, entry: Entry) -> None:
        entry.remind = False
        try:
            await self._boards.remind(entry.table)
        except calls.ERRORS as error:
            entry.remind |= entry.table.pace is Pace.RELAXED and self._pause(entry, error)
            raise

    async def _attempt(self, entry: Entry, task: str, call: Awaitable[object]) -> bool:
        try:
            await call
        except Exception as error:
            calls.log_failure(task, error)
            await self._end_if_lost(entry, error)
            return False
        return True

    async def _show(self, entry: Entry, delivery: Delivery) -> None:
        """Send the latest state until it is the one that arrived last.

        No lock is held across a call: a slow one would make the clicks behind it miss their time.
        """
        interaction = delivery.interaction
        try:
            for calls_left in reversed(range(MAX_CALLS)):
                table, new = entry.table, delivery.message_id is None
                post = await self._boards.draw(table, interaction, digits=delivery.digits)
                try:
                    current = await self._call(entry, delivery, post, table.revision)
                except calls.ERRORS as error:
                    if not calls_left or not delivery.reroute(error):
                        raise
                    if delivery.digits:
                        self._boards.emojis.start_upload()
                    continue
                if delivery.hidden:
                    return
                await self._arrived(entry, table, delivery, new=new)
                if (entry.table.board_id or 0) > (delivery.message_id or 0) > 0:
                    entry.shown = None  # it moved meanwhile
                    break
                if current and table.revision == entry.table.revision:
                    return
            entry.retry_at = time.monotonic() + 1
        except Exception as error:
            self._failed(entry, error)
            await self._end_if_lost(entry, error)
            raise

    async def _call(self, entry: Entry, delivery: Delivery, post: Post, revision: int) -> bool:
        """Make one call. False if what it delivered is out of date already, or incomplete."""
        spoilt = entry.spoilt
        sends = not delivery.message_id and not delivery.interaction
        if sends:
            delivery.nonce, revision = entry.sending = entry.sending or (new_nonce(), revision)
        current = await delivery.show(post) and revision == entry.table.revision
        entry.failures = 0
        if sends:
            entry.sending = None
        if not current:
            entry.shown, entry.spoilt = None, entry.spoilt + 1
        elif spoilt == entry.spoilt:
            entry.shown = revision
        return current

    async def _arrived(self, entry: Entry, shown: Table, delivery: Delivery, *, new: bool) -> None:
        if delivery.message_id and new and shown.venue.shared:
            await self.adopt(entry, delivery.message_id)
        newest = (delivery.message_id or 0) >= (entry.table.board_id or 1)
        if delivery.message_id and delivery.interaction and newest:
            self._boards.keep_token(shown, delivery.interaction, delivery.message_id)
        if deadlines.needs_warning(shown):
            await self._boards.note_warning(shown)

    def _failed(self, entry: Entry, error: Exception) -> None:
        """A refusal is final, since repeating it gets a bot banned. The next click heals."""
        entry.shown = None if self._pause(entry, error) else entry.table.revision

    def _pause(self, entry: Entry, error: Exception) -> bool:
        """Set the time of the next try, if the fault is one that passes."""
        pause = _PAUSES.get(Failure.of(error)) if isinstance(error, calls.ERRORS) else None
        if pause:
            entry.retry_at = time.monotonic() + min(pause << entry.failures, _LONGEST_PAUSE)
            entry.failures += 1
        return bool(pause)

    async def _end_if_lost(self, entry: Entry, error: Exception) -> None:
        if Failure.of(error) is Failure.CHANNEL_LOST and entry.table.venue.reachable:
            with suppress(StorageError):  # its next deadline finds that out again
                entry.shown = (await self._tables.change(entry.table.id, turns.end)).revision
