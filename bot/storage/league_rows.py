"""Reading a league, its nights and its months, as several stores need them."""

from collections.abc import Callable
from datetime import date
from typing import Any

from bot.storage import event_rows
from bot.storage.sql import Parameters, Row, Sql
from bot.tables import parties
from bot.tables.calendar import next_month
from bot.tables.leagues import League, Month, MonthTable, Night, RoleFault, State, month_table


def league(sql: Sql, guild_id: int) -> League | None:
    rows = sql.run("SELECT * FROM leagues WHERE guild_id = ?", [guild_id])
    return League(**_fields(rows[0], role_fault=RoleFault)) if rows else None


def nights(sql: Sql, condition: str, parameters: Parameters) -> list[Night]:
    rows = sql.run(f"SELECT * FROM nights WHERE {condition} ORDER BY starts_at", parameters)
    return [Night(**_fields(row, day=date.fromisoformat, state=State)) for row in rows]


def nights_of(sql: Sql, guild_id: int, first_day: date) -> list[Night]:
    key = [guild_id, str(first_day), str(next_month(first_day))]
    return nights(sql, "guild_id = ? AND day >= ? AND day < ?", key)


def months(sql: Sql, condition: str, parameters: Parameters) -> list[Month]:
    rows = sql.run(f"SELECT * FROM months WHERE {condition}", parameters)
    return [Month(**_fields(row, first_day=date.fromisoformat)) for row in rows]


def table(sql: Sql, guild_id: int, first_day: date, until: Night | None = None) -> MonthTable:
    """Of a whole month, or as it stood after one of its nights."""
    played = [
        (night.day, parties.placed(event_rows.members(sql, night.id)))
        for night in nights_of(sql, guild_id, first_day)
        if night.state is State.PLAYED and not (until and night.starts_at > until.starts_at)
    ]
    return month_table(first_day, played)


def _fields(row: Row, **readers: Callable[[str], object]) -> dict[str, Any]:
    return dict(row) | {name: row[name] and read(row[name]) for name, read in readers.items()}
