"""The way of every change: take the game's lock, get the next table, commit, release."""

import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace

from bot.errors import Busy, Damaged, Refused
from bot.sessions.clock import Clock
from bot.sessions.locks import Locks
from bot.storage.database import PATIENCE
from bot.storage.games import Games
from bot.strategy.cache import StrategyCache
from bot.strategy.opponents import play_turn
from bot.tables import deadlines
from bot.tables.refusals import Denied
from bot.tables.table import Phase, Table

log = logging.getLogger(__name__)

Step = Callable[[Table], Table]

IDLE = 600
"""Seconds after which an untouched game leaves memory."""


class Tables:
    def __init__(self, games: Games, clock: Clock, strategies: StrategyCache) -> None:
        self._games = games
        self._clock = clock
        self._strategies = strategies
        self._locks = Locks()
        self._recent: dict[int, tuple[Table, float]] = {}

        self.by_channel: dict[int, int] = {}
        """The open table of each channel that has one."""

    async def load(self) -> None:
        self.by_channel = await self._games.open_by_channel()

    async def get(self, game_id: int) -> Table:
        """The table as last committed."""
        if game_id in self._recent:
            return self._recent[game_id][0]
        async with self._locks[game_id]:
            return await self._load(game_id)

    async def in_channel(self, channel_id: int) -> Table | None:
        game_id = self.by_channel.get(channel_id)
        return None if game_id is None else await self.get(game_id)

    async def add(
        self, table: Table, insert: Callable[[Table], Awaitable[None]] | None = None
    ) -> Table:
        """Commit a new table, by `insert` if more must be written with it."""
        if table.channel_id in self.by_channel:
            raise Refused(Denied.CHANNEL_BUSY)
        now = self._clock.now()
        table = replace(table, turn_at=now, active_at=now)
        table = deadlines.reschedule(table, table, now)
        async with self._locks[table.id]:
            if table.channel_id:
                self.by_channel[table.channel_id] = table.id
            try:
                await (insert or self._games.add)(table)
            except BaseException:
                self._forget(table.id)
                raise
            return self._remember(table)

    async def change(self, game_id: int, step: Step) -> Table:
        return (await self.transition(game_id, step))[1]

    async def transition(self, game_id: int, step: Step) -> tuple[Table, Table]:
        """The table before and after a step and all that follows from it, such as computers' turns.

        If the step is refused or the commit fails, nothing has changed.
        """
        give_up_at = time.monotonic() + PATIENCE  # however many clicks are ahead of this one
        async with self._locks[game_id]:
            old = await self._load(game_id)
            lapsed = old.open and old.day is not None and old.day < self._clock.today()
            new = self._play_on(replace(old, phase=Phase.EXPIRED) if lapsed else step(old))
            new = deadlines.reschedule(old, new, self._clock.now())
            now, patience = self._clock.wall().timestamp(), give_up_at - time.monotonic()
            try:
                new = await self._games.save(old, new, now, patience)
            except BaseException as error:
                if not isinstance(error, Busy):  # only the database knows how far it came
                    self._recent.pop(game_id, None)
                raise
            return old, self._remember(new)

    async def resume(self, table: Table) -> Table:
        """Let a computer that is waiting for the solver play."""
        if not (table.on_turn and table.on_turn.computer):
            return table
        await self._strategies.get(table.variant)
        return await self.change(table.id, lambda table: table)

    @asynccontextmanager
    async def lock_and_evict(self, game_ids: Iterable[int]) -> AsyncIterator[None]:
        """Keep these games locked and out of memory while their rows are rewritten."""
        async with AsyncExitStack() as locks:
            for game_id in sorted(game_ids):
                await locks.enter_async_context(self._locks[game_id])
                self._recent.pop(game_id, None)
            yield

    def forget_idle(self) -> None:
        since = self._clock.now() - IDLE
        self._recent = {key: entry for key, entry in self._recent.items() if entry[1] > since}

    def _play_on(self, table: Table) -> Table:
        if table.phase is not Phase.LOBBY and table.guests:
            table = replace(table, guests={})
        if not (game := table.game) or not table.open:
            return table
        strategy = self._strategies.ready(table.variant)
        while not game.over and strategy and (level := table.seats[game.seat].computer):
            game = play_turn(strategy, game, level)
        return replace(table, game=game, phase=Phase.FINISHED if game.over else Phase.PLAYING)

    async def _load(self, game_id: int) -> Table:
        if game_id in self._recent:
            return self._recent[game_id][0]
        try:
            table = await self._games.load(game_id)
        except Damaged as error:
            log.warning("Giving up a game, since %s.", error)
            await self._games.end_damaged(game_id)
            self._forget(game_id)
            raise Refused(Denied.DAMAGED) from error
        if table is None:
            raise Refused(Denied.NO_SUCH_GAME)
        return self._remember(table)

    def _remember(self, table: Table) -> Table:
        if table.open:
            self._recent[table.id] = (table, self._clock.now())
        else:
            self._recent.pop(table.id, None)
            if self.by_channel.get(table.channel_id or 0) == table.id:
                del self.by_channel[table.channel_id or 0]
        return table

    def _forget(self, game_id: int) -> None:
        self.by_channel = {key: each for key, each in self.by_channel.items() if each != game_id}
