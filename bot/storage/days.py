"""The daily game: a server's luck for the day, who has tried it, and streaks."""

import hmac
from datetime import date, timedelta
from typing import NamedTuple

from bot.rules import VARIANTS, Variant
from bot.rules.dice import Luck
from bot.storage.database import Sql


class Day(NamedTuple):
    date: date
    variant: Variant
    luck: Luck


async def get_or_create(sql: Sql, guild_id: int, proposal: Day) -> Day:
    """The day as its first player found it. For that player, the proposal."""
    key = [proposal.date.isoformat(), guild_id]
    await sql.run(
        "INSERT OR IGNORE INTO days VALUES (?, ?, ?, ?, ?)",
        [*key, proposal.variant.id, proposal.luck.secret, proposal.luck.salt],
    )
    ((variant, secret, salt),) = await sql.run(
        "SELECT variant, secret, salt FROM days WHERE day = ? AND guild_id = ?", key
    )
    return Day(proposal.date, VARIANTS[variant], Luck(secret, salt))


async def game_of(sql: Sql, guild_id: int, user_id: int, day: date) -> int | None:
    game_id: int | None = await sql.value(
        "SELECT id FROM seats JOIN games ON id = game_id"
        " WHERE user_id = ? AND guild_id = ? AND day = ?",
        [user_id, guild_id, day.isoformat()],
    )
    return game_id


async def first_attempt(sql: Sql, day: Day, user_id: int) -> bool:
    """Note an attempt. False if this person has made one already."""
    mark = hmac.digest(day.luck.secret, f"attempt:{user_id}".encode(), "sha256")
    await sql.run("INSERT OR IGNORE INTO attempts VALUES (?, ?)", [day.date.isoformat(), mark])
    return bool(await sql.value("SELECT changes()"))


async def forget_before(sql: Sql, today: date) -> None:
    await sql.run("DELETE FROM attempts WHERE day < ?", [today.isoformat()])
    await sql.run("DELETE FROM days WHERE day < ?", [today.isoformat()])


async def streak(sql: Sql, guild_id: int, user_id: int, day: date) -> int:
    """Days in a row with a full card, up to this day or, if it is unplayed, the one before."""
    rows = await sql.run(
        "SELECT day FROM results INDEXED BY results_by_user WHERE user_id = ? AND guild_id = ?"
        " AND day IS NOT NULL AND score IS NOT NULL AND NOT struck",
        [user_id, guild_id],
    )
    played = {date.fromisoformat(row[0]) for row in rows}
    last = day if day in played else day - timedelta(1)
    length = 0
    while last - timedelta(length) in played:
        length += 1
    return length
