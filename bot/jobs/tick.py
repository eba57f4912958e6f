"""The tick: it keeps the clock, and wakes the tables whose deadlines have come."""

import asyncio
from dataclasses import dataclass, field
from functools import partial
from itertools import count

import discord
from discord.ext import commands

from bot.chat.outgoing.background import Background
from bot.chat.outgoing.day_posts import DayPosts
from bot.chat.outgoing.parties import Parties
from bot.chat.outgoing.publisher import Publisher
from bot.jobs.queue import Queue
from bot.sessions.clock import Clock
from bot.sessions.events import LiveEvents
from bot.sessions.tables import Tables
from bot.storage.events import Events
from bot.storage.games import Games
from bot.tables import deadlines
from bot.tables.events import Event
from bot.tables.transition import stay

TICK = 5
PER_TICK = 200
"""Tables. Most take one call or none, of the 50 a second that Discord allows."""
EVENTS_PER_TICK = 500
TICKS_PER_SWEEP = 12
NOTICEABLE = 60
"""Seconds by which a pause must have moved the deadlines for the boards to be redrawn."""


@dataclass(eq=False)
class Tick(commands.Cog):
    client: discord.Client
    clock: Clock
    games: Games
    events: Events
    live: LiveEvents
    parties: Parties
    day_posts: DayPosts
    tables: Tables
    publisher: Publisher
    queue: Queue
    _shards_up: set[int] = field(default_factory=set)
    _paused: set[int] = field(default_factory=set)
    _shifts: dict[int | None, float] = field(default_factory=dict)
    """From play time to the wall's, as the boards show it: for all, and for paused servers."""
    _tasks: Background = field(default_factory=Background)

    async def cog_load(self) -> None:
        self._shifts.setdefault(None, self.clock.downtime_at_start)
        self._loop = asyncio.create_task(self._run())

    async def cog_unload(self) -> None:
        self._loop.cancel()
        await self._tasks.stop()

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_up(self, shard_id: int) -> None:
        self._shards_up.add(shard_id)
        self._keep_time()
        self._tasks.start("write the heartbeat", self.clock.beat)

    @commands.Cog.listener("on_shard_disconnect")
    async def on_down(self, shard_id: int) -> None:
        self._shards_up.discard(shard_id)
        if not self._shards_up:
            self.clock.stop()

    async def _run(self) -> None:
        for number in count():
            self._tick()
            if number % TICKS_PER_SWEEP == 0:
                self.tables.forget_idle()
            await self.clock.sleep(TICK)

    def _tick(self) -> None:
        self._keep_time()
        if not self._shards_up:
            return
        self.publisher.retry()
        self._tasks.start("write the heartbeat", self.clock.beat)
        self._tasks.start("read the deadlines", self._wake_due)
        self._tasks.start("read the queue", self.queue.start_due)
        self._tasks.start("read the events", self._wake_events)
        self._tasks.start("redraw the deadlines after a pause", self._redraw_shifted)

    def _keep_time(self) -> None:
        self._paused = {
            guild.id
            for guild in (self.client.guilds if self._shards_up else ())
            if guild.unavailable or guild.shard_id not in self._shards_up
        }
        self.clock.tick(running=bool(self._shards_up), paused=self._paused)
        for scope_id in self._paused:
            self._shifts.setdefault(scope_id, self.clock.now(scope_id).shift)

    async def _wake_due(self) -> None:
        for game_id in await self.games.due(self.clock.now().play, PER_TICK):
            self._tasks.start(f"keep the deadline of game {game_id}", partial(self._wake, game_id))

    async def _wake_events(self) -> None:
        for event in await self.events.pending(self.clock.now().wall, EVENTS_PER_TICK):
            self._tasks.start(f"look after event {event.id}", partial(self._wake_event, event))

    async def _wake_event(self, event: Event) -> None:
        await self.live.advance(event)
        if event.party:
            await self.parties.publish(event, event.party)
        elif event.day and event.scope_id not in self._paused:
            await self.day_posts.publish(event, event.day)

    async def _wake(self, game_id: int) -> None:
        table = await self.tables.get(game_id)
        forfeits = deadlines.loss_is_due(table, self.clock.now(table.scope_id))
        if forfeits and not await self.publisher.reach(game_id):
            await self.tables.note(game_id, lambda table: table.with_clock(warned=False))
        await self.tables.resume(await self.tables.change(game_id, stay))

    async def _redraw_shifted(self) -> None:
        """One board at a time, which leaves the rate limit to what is more urgent."""
        for scope_id in self._shifts.keys() - self._paused:
            shift = self.clock.now(scope_id).shift
            if abs(shift - self._shifts[scope_id]) >= NOTICEABLE:
                for game_id in await self.games.open_in_channels(scope_id):
                    await self.publisher.reach(game_id)
                self._shifts[scope_id] = shift
            if scope_id is not None:
                del self._shifts[scope_id]
