"""What the bot remembers about itself: its heartbeat, its downtime, the commands it synced."""

from pathlib import Path
from typing import Any

from bot.storage import schema
from bot.storage.database import Sql, insertion

_ALL = "SELECT name, value FROM facts"


async def load(sql: Sql) -> dict[str, Any]:
    return {row["name"]: row["value"] for row in await sql.run(_ALL)}


async def save(sql: Sql, **facts: float | str) -> None:
    rows = ({"name": name, "value": value} for name, value in facts.items())
    await sql.run_all(insertion("facts", rows, verb="REPLACE"))


def peek(path: Path) -> dict[str, Any]:
    """The facts, as read from outside the running bot."""
    with schema.explained(path), schema.existing(path) as connection:
        return dict(connection.execute(_ALL).fetchall())
