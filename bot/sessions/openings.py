"""Opening a table in a chat, or a solo game."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.rules import Variant
from bot.rules.computers import Level
from bot.sessions import limits
from bot.sessions.clock import Clock
from bot.sessions.locks import Locks
from bot.sessions.tables import Tables
from bot.storage.games import Games
from bot.storage.servers import Servers
from bot.tables import challenges, lobby, modes, turns, venues
from bot.tables.jobs import ShowFirst, Subject
from bot.tables.modes import Mode
from bot.tables.table import Pace, Seat, Table
from bot.tables.transition import stay


class Request(NamedTuple):
    """Who asks for a game. The request's id becomes the game's, so it is unique across restores."""

    id: int
    scope_id: int
    chat: str | None
    user_id: int
    name: str
    username: str
    language: str
    token: str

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
    servers: Servers
    tables: Tables
    clock: Clock
    invitations: limits.Invitations
    _by_user: Locks = field(default_factory=Locks)

    async def check_limits(self, user_id: int, plan: Plan) -> None:
        await limits.check_open_games(self.games, user_id)
        self.invitations.check(user_id, plan.guests)

    async def table(self, request: Request, channel_id: int, plan: Plan) -> Table:
        async with self._by_user[request.user_id]:
            await self.check_limits(request.user_id, plan)
            server = await self.servers.load(request.scope_id)
            if there := await self.tables.in_channel(channel_id):
                await self.tables.change(there.id, turns.give_way)
            table = replace(
                new_table(request, modes.TABLE, plan.variant or server.variant, plan.computers),
                venue=venues.CHAT if request.chat else venues.CHANNEL,
                channel_id=channel_id,
                pace=plan.pace or server.pace,
                language=server.language or request.language,
            )
            table = challenges.issue(table, plan.guests) if plan.guests else table
            board = ShowFirst(Subject.BOARD, table.id, request.token)
            table = await self.tables.add(table, lambda table: self.games.add(table, board))
            self.invitations.count(table.id, request.user_id, plan.guests)
            return table

    async def solo(
        self, request: Request, variant: Variant | None, opponent: Level | None
    ) -> Table:
        """The person's open solo game of this variant (of any, if none is named), or a new one."""
        async with self._by_user[request.user_id]:
            found = [
                game.id
                for game in await self.games.open_for(request.user_id)
                if game.mode is modes.SOLO and (variant is None or variant.id == game.variant)
            ]
            if not found:
                await limits.check_open_games(self.games, request.user_id)
                variant = variant or (await self.servers.load(request.scope_id)).variant
                table = new_table(request, modes.SOLO, variant, [opponent] if opponent else [])
                now = self.clock.now(request.scope_id)
                table = lobby.begin(table, now, request.user_id, str(request.id))
                await self.tables.add(table, self.games.add)
        return await self.tables.change(found[0] if found else request.id, stay)


def draw_secret() -> bytes:
    return secrets.token_bytes(32)


def new_table(
    request: Request, mode: Mode, variant: Variant, computers: Sequence[Level] = ()
) -> Table:
    seats = (request.seat, *(Seat(None, computer=level) for level in computers))
    return Table(
        request.id,
        mode,
        venues.PRIVATE,
        variant,
        request.scope_id,
        request.user_id,
        seats,
        draw_secret(),
        chat=request.chat,
        language=request.language,
    )
