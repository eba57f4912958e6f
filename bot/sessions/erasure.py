"""Deleting a person's data."""

from contextlib import suppress
from dataclasses import dataclass

from bot.errors import Refused
from bot.sessions.clock import Clock
from bot.sessions.tables import Tables
from bot.storage.games import Games
from bot.storage.people import People
from bot.tables import turns


@dataclass(frozen=True)
class Erasure:
    games: Games
    people: People
    tables: Tables
    clock: Clock

    async def begin(self, user_id: int) -> list[int]:
        """Leave every open game and cut the tie to it. The backlog does that for the past ones."""
        left = [game.id for game in await self.games.open_for(user_id)]
        for game_id in left:
            with suppress(Refused):  # it ended meanwhile
                await self.tables.change(
                    game_id, lambda table: turns.leave(table, user_id, self.clock.now())
                )
        # A move under way would write the old name back, so those games wait and are read anew.
        named = await self.people.open_games(user_id)
        async with self.tables.lock_and_evict(named):
            await self.people.begin_erasure(user_id, named)
        return sorted({*left, *named})
