"""The way of every change: take the game's lock, get the next table, commit, release."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.errors import Busy, Refused
from bot.sessions.clock import Clock
from bot.storage import games
from bot.storage.database import PATIENCE, Database, Sql
from bot.strategy.cache import StrategyCache
from bot.strategy.opponents import play_turn
from bot.tables import deadlines
from bot.tables.refusals import Denied
from bot.tables.table import Phase, Table

Step = Callable[[Table], Table]

IDLE = 600
"""Seconds after which an untouched game leaves memory."""


class Tables:
    def __init__(self, database: Database, clock: Clock, strategies: StrategyCache) -> None:
        self._database = database
        self._clock = clock
        self._strategies = strategies
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._recent: dict[int, tuple[Table, float]] = {}

    async def get(self, game_id: int) -> Table:
        """The table as last committed."""
        if game_id in self._recent:
            return self._recent[game_id][0]
        async with self._lock(game_id):
            return await self._load(game_id)

    async def in_channel(self, channel_id: int) -> Table | None:
        async with self._database.alone() as sql:
            game_id = await games.open_in_channel(sql, channel_id)
        return None if game_id is None else await self.get(game_id)

    async def add(self, sql: Sql, table: Table) -> Table:
        """Write a new table, within the caller's transaction."""
        now = self._clock.now()
        table = replace(table, turn_at=now, active_at=now)
        table = deadlines.reschedule(table, table, now)
        await games.insert(sql, table)
        return table

    async def change(self, game_id: int, step: Step) -> Table:
        return (await self.transition(game_id, step))[1]

    async def transition(self, game_id: int, step: Step) -> tuple[Table, Table]:
        """The table before and after a step and all that follows from it, such as computers' turns.

        If the step is refused or the commit fails, nothing has changed.
        """
        give_up_at = time.monotonic() + PATIENCE  # however many clicks are ahead of this one
        async with self._lock(game_id):
            old = await self._load(game_id)
            lapsed = old.open and old.day is not None and old.day < self._clock.today()
            new = self._play_on(replace(old, phase=Phase.EXPIRED) if lapsed else step(old))
            new = deadlines.reschedule(old, new, self._clock.now())
            now, patience = self._clock.wall().timestamp(), give_up_at - time.monotonic()
            try:
                new = await games.save(self._database, old, new, now, patience)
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
                await locks.enter_async_context(self._lock(game_id))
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

    def _lock(self, game_id: int) -> asyncio.Lock:
        return self._locks.setdefault(game_id, asyncio.Lock())

    async def _load(self, game_id: int) -> Table:
        if game_id in self._recent:
            return self._recent[game_id][0]
        async with self._database.alone() as sql:
            table = await games.load(sql, game_id)
        if table is None:
            raise Refused(Denied.NO_SUCH_GAME)
        return self._remember(table)

    def _remember(self, table: Table) -> Table:
        if table.open:
            self._recent[table.id] = (table, self._clock.now())
        else:
            self._recent.pop(table.id, None)
        return table
