"""The three ways into a game: a table in a channel, a solo game, the daily game."""

import asyncio
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.errors import Refused
from bot.rules import Variant
from bot.rules.computers import Level
from bot.rules.dice import Luck
from bot.rules.game import Game
from bot.sessions import limits
from bot.sessions.clock import Clock
from bot.sessions.locks import Locks
from bot.sessions.tables import Tables
from bot.storage.days import Day, Days
from bot.storage.games import Games
from bot.storage.servers import Servers
from bot.strategy.cache import StrategyCache
from bot.strategy.opponents import play_alone
from bot.tables import challenges, lobby, modes, turns, venues
from bot.tables.modes import Mode
from bot.tables.refusals import Denied
from bot.tables.table import Event, Pace, Phase, Seat, Table
from bot.tables.transition import stay


class Request(NamedTuple):
    """Who asks for a game. The request's id becomes the game's, so it is unique across restores."""

    id: int
    guild_id: int
    chat: str | None
    user_id: int
    name: str
    username: str
    language: str

    @property
    def seat(self) -> Seat:
        return Seat(self.user_id, self.name, self.username)


class Plan(NamedTuple):
    """What table is asked for. Where nothing is said, the server's defaults hold."""

    variant: Variant | None = None
    pace: Pace | None = None
    computers: Sequence[Level] = ()
    guests: Mapping[int, str] = {}
    """Whom it challenges, with their names."""


@dataclass(frozen=True)
class Openings:
    games: Games
    days: Days
    servers: Servers
    tables: Tables
    clock: Clock
    strategies: StrategyCache
    invitations: limits.Invitations
    _by_user: Locks = field(default_factory=Locks)

    async def table(self, request: Request, channel_id: int, plan: Plan) -> Table:
        async with self._by_user[request.user_id]:
            await limits.check_open_games(self.games, request.user_id)
            self.invitations.check(request.user_id, plan.guests)
            server = await self.servers.load(request.guild_id)
            if there := await self.tables.in_channel(channel_id):
                await self.tables.change(there.id, turns.give_way)
            table = replace(
                _new(request, modes.TABLE, plan.variant or server.variant, plan.computers),
                venue=venues.CHAT if request.chat else venues.CHANNEL,
                channel_id=channel_id,
                pace=plan.pace or server.pace,
                language=server.language or request.language,
            )
            table = await self.tables.add(
                challenges.issue(table, plan.guests) if plan.guests else table
            )
            self.invitations.count(request.user_id, plan.guests)
            return table

    async def solo(
        self, request: Request, variant: Variant | None, opponent: Level | None
    ) -> Table:
        """The person's open solo game of this variant (of any, if none is named), or a new one."""
        async with self._by_user[request.user_id]:
            found = [
                game.id
                for game in await self.games.open_for(request.user_id)
                if game.mode is modes.SOLO and variant in (None, game.variant)
            ]
            if not found:
                await limits.check_open_games(self.games, request.user_id)
                variant = variant or (await self.servers.load(request.guild_id)).variant
                table = _new(request, modes.SOLO, variant, [opponent] if opponent else [])
                table = lobby.begin(
                    table, self.clock.now(request.guild_id), request.user_id, str(request.id)
                )
                await self.tables.add(table)
        return await self.tables.change(found[0] if found else request.id, stay)

    async def daily_is_open(self, request: Request) -> bool:
        """Whether the person can begin or go on with today's game."""
        game_id = await self.days.game_of(request.guild_id, request.user_id, self.clock.now().today)
        return game_id is None or (await self.tables.get(game_id)).open

    async def todays_variant(self, request: Request) -> Variant:
        return (await self._today(request)).variant

    async def daily(self, request: Request) -> Table:
        """The person's attempt at today's game, begun now if there is none."""
        day = await self._today(request)
        strategy = await self.strategies.get(day.variant)
        perfect = await asyncio.to_thread(play_alone, strategy, day.luck, Level.PERFECT)
        event = Event(day.date, perfect.card.total)

        async def insert(table: Table) -> None:
            if not await self.days.begin_attempt(day, table):
                raise Refused(Denied.DAILY_USED, when=event.closes_at)

        async with self._by_user[request.user_id]:
            game_id = await self.days.game_of(request.guild_id, request.user_id, day.date)
            if game_id is None:
                table = replace(
                    _new(request, modes.DAILY, day.variant, ()),
                    phase=Phase.PLAYING,
                    secret=day.luck.secret,
                    game=Game.begin(day.variant, 1, day.luck),
                    event=event,
                )
                return await self.tables.add(table, insert)
        return await self.tables.get(game_id)

    async def _today(self, request: Request) -> Day:
        variant = (await self.servers.load(request.guild_id)).variant
        proposal = Day(self.clock.now().today, variant, Luck(draw_secret(), str(request.id)))
        return await self.days.get_or_create(request.guild_id, proposal, self.clock.now())


def draw_secret() -> bytes:
    return secrets.token_bytes(32)


def _new(request: Request, mode: Mode, variant: Variant, computers: Sequence[Level]) -> Table:
    seats = (request.seat, *(Seat(None, computer=level) for level in computers))
    return Table(
        request.id,
        mode,
        venues.PRIVATE,
        variant,
        request.guild_id,
        request.user_id,
        seats,
        draw_secret(),
        chat=request.chat,
        language=request.language,
    )
