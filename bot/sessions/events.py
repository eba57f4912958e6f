"""Running events: opening one, giving each member a game, and closing them all."""

import asyncio
from dataclasses import dataclass, field, replace
from datetime import date, tzinfo

from bot.errors import Refused
from bot.rules import Variant
from bot.rules.computers import Level
from bot.rules.dice import Luck
from bot.rules.game import Game
from bot.sessions import openings
from bot.sessions.clock import Clock
from bot.sessions.locks import Locks
from bot.sessions.openings import Request
from bot.sessions.tables import Tables
from bot.storage.events import Events
from bot.storage.servers import Servers
from bot.strategy.cache import StrategyCache
from bot.strategy.opponents import play_alone
from bot.tables import calendar, deadlines, events, modes
from bot.tables.events import Event, Party
from bot.tables.refusals import Denied
from bot.tables.table import Phase, Table

_CLOSED_AT_ONCE = 20


@dataclass(frozen=True)
class LiveEvents:
    """Each step can be taken twice without harm. No game's lock is taken inside another's."""

    events: Events
    servers: Servers
    tables: Tables
    clock: Clock
    strategies: StrategyCache
    _locks: Locks = field(default_factory=Locks)
    """By server, channel, party or user: Discord's ids never collide."""
    _days: dict[int, Event] = field(default_factory=dict)
    """By server, the running day, which a crowd asks for at once."""
    _guests: dict[int, set[int]] = field(default_factory=dict)
    """By running party, all who have joined or are joining."""

    async def today(self, scope_id: int) -> tuple[date, Event | None]:
        """A server's date, and that day's event if somebody has opened it."""
        now = self.clock.now()
        if (
            (known := self._days.get(scope_id))
            and known.day
            and known.runs(now)
            and known.opened_at <= now.wall
        ):
            return known.day, known
        last = await self.events.last_day(scope_id, now.wall)
        server = await self.servers.load(scope_id)
        day = events.current_day(last, server.zone, now)
        return day, last if last and last.day == day else None

    async def open_day(self, request: Request) -> Event:
        async with self._locks[request.scope_id]:
            day, event = await self.today(request.scope_id)
            if event is None:
                server = await self.servers.load(request.scope_id)
                luck = Luck(openings.draw_secret(), str(request.id))
                strategy = await self.strategies.get(server.variant)
                perfect = await asyncio.to_thread(play_alone, strategy, luck, Level.PERFECT)
                times = self.clock.now().wall, calendar.start_of(day + calendar.DAY, server.zone)
                event = await self.events.add(
                    Event(request.scope_id, server.variant, luck, *times, day, perfect.card.total)
                )
            if not event.over:
                self._days[request.scope_id] = event
            return event

    async def days_at_risk(self, scope_id: int, new_zone: tzinfo) -> list[date]:
        day, event = await self.today(scope_id)
        ends_at = event.closes_at if event else self.clock.now().wall
        return calendar.days_at_risk(day + calendar.DAY if event else day, ends_at, new_zone)

    async def open_party(self, request: Request, party: Party, variant: Variant) -> Event:
        async with self._locks[-party.channel_id]:
            if await self.events.party_in(party.channel_id):
                raise Refused(Denied.PARTY_RUNS)
            return await self.events.add(self._party_game(request.scope_id, party, variant, 1))

    async def party(self, party_id: int) -> Event:
        """Its latest game, once what is due has been done."""
        if (event := await self.events.of_party(party_id)) is None:
            raise Refused(Denied.NO_SUCH_GAME)
        return await self.party(party_id) if await self.advance(event) else event

    async def join(self, event: Event, request: Request) -> int:
        """The id of the person's game, which begins now if they have none."""

        async def insert(table: Table) -> None:
            if not await self.events.join(event, table):
                raise Refused(Denied.PARTY_USED if event.party else Denied.DAILY_USED, when=closes)

        closes = event.closes_on_the_wall(self.clock.now(event.scope_id))
        async with self._locks[request.user_id]:
            if game_id := await self.events.game_of(event, request.user_id):
                return game_id
            if event.over:
                raise Refused(Denied.PARTY_OVER if event.party else Denied.DAY_CLOSED, when=closes)
            if event.party:
                await self._admit(event.party, request.user_id)
            table = replace(
                openings.new_table(
                    request, modes.PARTY if event.party else modes.DAILY, event.variant
                ),
                phase=Phase.PLAYING,
                secret=event.luck.secret,
                game=Game.begin(event.variant, 1, event.luck),
                event=event,
            )
            return (await self.tables.add(table, insert)).id

    async def advance(self, event: Event) -> bool:
        """Close the event if its time has come. False if it has not, or it was closed before."""
        members = (
            await self.events.members(event.party.id) if event.party and not event.over else []
        )
        if event.over or event.time(self.clock.now(event.scope_id)) < events.closing(
            event, members
        ):
            return False
        await self.close(event, last=False)
        return True

    async def close(self, event: Event, *, last: bool) -> None:
        """Every card counts as it stands. Unless this is the `last`, a party's next game opens."""
        party, now = event.party, event.time(self.clock.now(event.scope_id))
        self._days.pop(event.scope_id, None)
        while games := await self.events.cut_short(event, now, last=last):
            some = games[:_CLOSED_AT_ONCE]
            await asyncio.gather(
                *(self.tables.change(each, deadlines.close_with_event) for each in some)
            )
        following = None
        if party:
            latest = await self.events.of_party(party.id)  # it may have been ended meanwhile
            if (
                latest
                and latest.party
                and event.number < latest.party.games
                and await self.events.count(event)
            ):
                following = self._party_game(event.scope_id, party, event.variant, event.number + 1)
            self._guests.pop(party.id, None)
        await self.events.finish(event, following)

    async def _admit(self, party: Party, user_id: int) -> None:
        if party.id not in self._guests:
            stored = {member.user_id for member in await self.events.members(party.id)}
            self._guests.setdefault(party.id, stored)
        guests = self._guests[party.id]
        if user_id not in guests and len(guests) >= events.MOST_MEMBERS:
            raise Refused(Denied.PARTY_FULL, most=events.MOST_MEMBERS)
        guests.add(user_id)

    def _party_game(self, scope_id: int, party: Party, variant: Variant, number: int) -> Event:
        now, luck = self.clock.now(scope_id).play, Luck(openings.draw_secret(), str(party.id))
        return Event(
            scope_id, variant, luck, now, now + 60 * party.minutes, party=party, number=number
        )
