"""All that is stored about one person: finding it, and cutting its tie to them."""

import secrets
import sqlite3
from contextlib import suppress
from typing import Any

from bot.errors import StorageError
from bot.storage.database import Database, Sql

_PLAIN_TABLES = ("players", "ratings", "results", "guests")


async def count_games(sql: Sql, user_id: int) -> int:
    return int(await sql.value("SELECT count(*) FROM seats WHERE user_id = ?", [user_id]))


async def open_games(sql: Sql, user_id: int) -> list[int]:
    """The open games that name this person, be it as one who has left or as a guest."""
    rows = await sql.run(
        """SELECT id FROM seats JOIN games ON id = game_id
        WHERE user_id = :user AND phase IN ('lobby', 'playing')
        UNION SELECT game_id FROM guests WHERE user_id = :user""",
        {"user": user_id},
    )
    return [row[0] for row in rows]


async def export(sql: Sql, user_id: int) -> dict[str, list[dict[str, Any]]]:
    """The person's rows from every table. No secret is among them, and nobody else's name."""
    statements = {
        "games": """SELECT game_id, seat, name, username, kind, phase, variant, pace, language,
                guild_id, channel_id, day, hinted, host_id = user_id AS hosted, (
                    SELECT group_concat(trim(printf('%d.%d %s %s %s %s',
                        round, roll, act, dice, row, points)), '; ')
                    FROM moves WHERE moves.game_id = id AND moves.seat = seats.seat
                ) AS moves
            FROM seats JOIN games ON id = game_id WHERE user_id = ? ORDER BY id""",
        **{table: f"SELECT * FROM {table} WHERE user_id = ?" for table in _PLAIN_TABLES},
    }
    return {
        name: [_with_ids_as_text(row) for row in await sql.run(statement, [user_id])]
        for name, statement in statements.items()
    }


def _with_ids_as_text(row: sqlite3.Row) -> dict[str, Any]:
    """Browsers, and whatever else reads JSON numbers as floats, would round Discord's ids."""
    return {
        column: str(value) if value and column.endswith("_id") else value
        for column, value in dict(row).items()
    }


async def anonymise(database: Database, user_id: int) -> None:
    """Give the person's seats one random pseudonym, so that others' results and ratings stand."""
    key = {
        "old": user_id,
        "new": -1 - secrets.randbits(62),
        "name": f"Anon {secrets.token_hex(2).upper()}",
    }
    async with database.rewriting, database.transaction() as sql:
        for statement in (
            "UPDATE games SET host_id = :new WHERE host_id = :old"
            " AND id IN (SELECT game_id FROM seats WHERE user_id = :old)",
            "UPDATE seats SET user_id = :new, name = :name, username = :name WHERE user_id = :old",
            "UPDATE players SET user_id = :new, name = :name WHERE user_id = :old",
            "UPDATE results SET user_id = :new WHERE user_id = :old",
            "UPDATE ratings SET user_id = :new WHERE user_id = :old",
            "DELETE FROM guests WHERE user_id = :old",
        ):
            await sql.run(statement, key)
    # The write-ahead log still has the old pages. If it is busy, later moves overwrite them.
    with suppress(StorageError):
        async with database.alone() as sql:
            await sql.run("PRAGMA wal_checkpoint(TRUNCATE)")
