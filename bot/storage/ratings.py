"""Stored ratings, and their rebuilding from the results."""

import asyncio
import sqlite3
from collections.abc import Mapping, Sequence
from itertools import groupby

from bot.storage.database import Database, Sql, insertion
from bot.tables.ratings import Finish, Rating, rate

_ROWS_PER_STATEMENT = 1000  # SQLite takes 32,766 values


async def of(sql: Sql, guild_id: int, variant: str, users: Sequence[int]) -> dict[int, Rating]:
    rows = await sql.run(
        "SELECT user_id, mu, sigma, games FROM ratings WHERE guild_id = ? AND variant = ?"
        f" AND user_id IN ({', '.join('?' * len(users))})",
        [guild_id, variant, *users],
    )
    return {user_id: Rating(*rating) for user_id, *rating in rows}


async def write(sql: Sql, guild_id: int, variant: str, ratings: Mapping[int, Rating]) -> None:
    rows = [
        {"guild_id": guild_id, "variant": variant, "user_id": user_id, **rating._asdict()}
        for user_id, rating in ratings.items()
    ]
    for start in range(0, len(rows), _ROWS_PER_STATEMENT):
        await sql.run_all(
            insertion("ratings", rows[start : start + _ROWS_PER_STATEMENT], verb="REPLACE")
        )


async def rebuild_all(database: Database) -> int:
    """Rate every game anew. Returns the number of rankings."""
    rankings = await database.reader.run(
        "SELECT guild_id, variant FROM results WHERE guild_id IS NOT NULL AND people > 1"
        " UNION SELECT guild_id, variant FROM ratings"
    )
    for guild_id, variant in rankings:
        async with database.transaction() as sql:
            ratings = _replay({}, await _rated(sql, guild_id, variant))
            await _replace(sql, guild_id, variant, ratings)
    return len(rankings)


async def strike(database: Database, guild_id: int, game_id: int, *, struck: bool) -> bool:
    """Take a game off its server's rankings, or put it back. False if it has no result there.

    Rating a server anew can take a second, so it is done before the transaction, which then
    rates only the games that ended meanwhile.
    """
    key = [game_id, guild_id]
    find = "SELECT variant FROM results WHERE game_id = ? AND guild_id = ?"
    if (variant := await database.reader.value(find, key)) is None:
        return False
    async with database.rewriting:
        rows = await _rated(database.reader, guild_id, variant, overrule=(game_id, struck))
        ratings = await asyncio.to_thread(_replay, {}, rows)
        async with database.transaction() as sql:
            await sql.run(
                "UPDATE results SET struck = ? WHERE game_id = ? AND guild_id = ?", [struck, *key]
            )
            newer = await _rated(sql, guild_id, variant, after=rows[-1]["sequence"] if rows else 0)
            await _replace(sql, guild_id, variant, _replay(ratings, newer))
    return True


async def _rated(
    sql: Sql, guild_id: int, variant: str, after: int = 0, overrule: tuple[int, bool] = (0, False)
) -> list[sqlite3.Row]:
    return await sql.run(
        """SELECT sequence, user_id, place, forfeited, contested
        FROM results INDEXED BY results_in_order
        WHERE guild_id = ? AND sequence > ? AND variant = ? AND counts AND people > 1
            AND NOT iif(game_id = ?, ?, struck)
        ORDER BY sequence, seat""",
        [guild_id, after, variant, *overrule],
    )


def _replay(ratings: dict[int, Rating], rows: list[sqlite3.Row]) -> dict[int, Rating]:
    for (_, contested), game in groupby(rows, lambda row: (row["sequence"], row["contested"])):
        people = [Finish(row["user_id"], row["place"], row["forfeited"]) for row in game]
        ratings |= rate(ratings, people, contested=contested)
    return ratings


async def _replace(sql: Sql, guild_id: int, variant: str, ratings: Mapping[int, Rating]) -> None:
    await sql.run("DELETE FROM ratings WHERE guild_id = ? AND variant = ?", [guild_id, variant])
    await write(sql, guild_id, variant, ratings)
