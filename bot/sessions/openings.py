"""The three ways into a game: a table in a channel, a solo game, the daily game."""

import asyncio
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta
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
from bot.tables import lobby
from bot.tables.refusals import Denied
from bot.tables.table import Kind, Pace, Phase, Seat, Table


class Request(NamedTuple):
    """Who asks for a game. The request's id becomes the game's, so it is unique across restores."""

    id: int
    guild_id: int | None
    user_id: int
    name: str
    username: str
    language: str

    @property
    def seat(self) -> Seat:
        return Seat(self.user_id, self.name, self.username)


@dataclass(frozen=True)
class Openings:
    games: Games
    days: Days
    servers: Servers
    tables: Tables
    clock: Clock
    strategies: StrategyCache
    _by_user: Locks = field(default_factory=Locks)

    async def table(
        self,
        request: Request,
        channel_id: int,
        variant: Variant | None,
        pace: Pace | None,
        computers: Sequence[Level] = (),
    ) -> Table:
        async with self._by_user[request.user_id]:
            await limits.check_open_games(self.games, request.user_id)
            server = await self.servers.load(request.guild_id)
            table = replace(
                _new(request, Kind.TABLE, variant or server.variant, computers),
                channel_id=channel_id,
                pace=pace or server.pace,
                language=server.language or request.language,
            )
            return await self.tables.add(table)

    async def solo(
        self, request: Request, variant: Variant | None, opponent: Level | None
    ) -> Table:
        """The person's open solo game of this variant (of any, if none is named), or a new one."""
        async with self._by_user[request.user_id]:
            found = [
                game.id
                for game in await self.games.open_for(request.user_id)
                if game.kind is Kind.SOLO and variant in (None, game.variant)
            ]
            if not found:
                await limits.check_open_games(self.games, request.user_id)
                variant = variant or (await self.servers.load(request.guild_id)).variant
                table = _new(request, Kind.SOLO, variant, [opponent] if opponent else [])
                table = lobby.begin(table, request.user_id, str(request.id), self.clock)
                await self.tables.add(table)
        return await self.tables.change(found[0] if found else request.id, lambda table: table)

    async def todays_variant(self, request: Request) -> Variant:
        return (await self._today(request)).variant

    async def daily(self, request: Request) -> Table:
        """The person's attempt at today's game, begun now if there is none."""
        assert request.guild_id is not None
        day = await self._today(request)
        strategy = await self.strategies.get(day.variant)
        perfect = await asyncio.to_thread(play_alone, strategy, day.luck, Level.PERFECT)

        async def insert(table: Table) -> None:
            if not await self.days.begin_attempt(day, table):
                raise Refused(Denied.DAILY_USED, when=day_ends(day.date))

        async with self._by_user[request.user_id]:
            game_id = await self.days.game_of(request.guild_id, request.user_id, day.date)
            if game_id is None:
                table = replace(
                    _new(request, Kind.DAILY, day.variant, ()),
                    phase=Phase.PLAYING,
                    secret=day.luck.secret,
                    game=Game.begin(day.variant, 1, day.luck),
                    day=day.date,
                    par=perfect.card.total,
                )
                return await self.tables.add(table, insert)
        return await self.tables.get(game_id)

    async def _today(self, request: Request) -> Day:
        assert request.guild_id is not None
        variant = (await self.servers.load(request.guild_id)).variant
        proposal = Day(self.clock.today(), variant, Luck(draw_secret(), str(request.id)))
        return await self.days.get_or_create(request.guild_id, proposal)


def day_ends(day: date) -> int:
    return int(datetime.combine(day + timedelta(1), time(), UTC).timestamp())


def draw_secret() -> bytes:
    return secrets.token_bytes(32)


def _new(request: Request, kind: Kind, variant: Variant, computers: Sequence[Level]) -> Table:
    seats = (request.seat, *(Seat(None, computer=level) for level in computers))
    return Table(
        request.id,
        kind,
        variant,
        request.guild_id,
        request.user_id,
        seats,
        draw_secret(),
        language=request.language,
    )
