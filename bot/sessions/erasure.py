"""Deleting a person's data."""

from contextlib import suppress

from bot.errors import Refused
from bot.sessions.clock import Clock
from bot.sessions.tables import Tables
from bot.storage import games, people
from bot.storage.database import Database
from bot.tables import turns


async def erase(database: Database, tables: Tables, clock: Clock, user_id: int) -> list[int]:
    """Leave every open game, then cut the tie to all. Returns those with a board to redraw."""
    left = [game["id"] for game in await games.open_for(database.reader, user_id)]
    for game_id in left:
        with suppress(Refused):  # it ended meanwhile
            await tables.change(game_id, lambda table: turns.leave(table, user_id, clock.now()))
    # A move under way would write the old name back, so those games wait and are read anew.
    named = await people.open_games(database.reader, user_id)
    async with tables.lock_and_evict(named):
        await people.anonymise(database, user_id)
    return sorted({*left, *named})
