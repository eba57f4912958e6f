"""The daily game: a server's luck for the day, who has tried it, and streaks."""

import hmac
from datetime import date, timedelta
from typing import NamedTuple

from bot.rules import VARIANTS, Variant
from bot.rules.dice import Luck
from bot.storage import games
from bot.storage.sql import Sql
from bot.storage.store import Store, reads, scans, writes
from bot.tables.now import Now
from bot.tables.table import Table


class Day(NamedTuple):
    date: date
    variant: Variant
    luck: Luck


class Days(Store):
    @writes
    def get_or_create(self, sql: Sql, guild_id: int, proposal: Day, now: Now) -> Day:
        """The day as its first player found it. For that player, the proposal."""
        key = [proposal.date.isoformat(), guild_id]
        sql.run(
            "INSERT OR IGNORE INTO days VALUES (?, ?, ?, ?, ?, ?)",
            [*key, proposal.variant.id, proposal.luck.secret, proposal.luck.salt, now.play],
        )
        ((variant, secret, salt),) = sql.run(
            "SELECT variant, secret, salt FROM days WHERE day = ? AND guild_id = ?", key
        )
        return Day(proposal.date, VARIANTS[variant], Luck(secret, salt))

    @reads
    def game_of(self, sql: Sql, guild_id: int, user_id: int, day: date) -> int | None:
        game_id: int | None = sql.value(
            "SELECT id FROM seats JOIN games ON id = game_id"
            " WHERE user_id = ? AND guild_id = ? AND day = ?",
            [user_id, guild_id, day.isoformat()],
        )
        return game_id

    @writes
    def begin_attempt(self, sql: Sql, day: Day, table: Table) -> bool:
        """Store the table as its host's attempt. False if they have made one already."""
        mark = hmac.digest(day.luck.secret, f"attempt:{table.host_id}".encode(), "sha256")
        sql.run("INSERT OR IGNORE INTO attempts VALUES (?, ?)", [day.date.isoformat(), mark])
        if first := bool(sql.value("SELECT changes()")):
            games.insert(sql, table)
        return first

    @writes
    def forget_before(self, sql: Sql, now: Now) -> None:
        """Drop the days that are over by both clocks, and who attempted them."""
        over = [now.today.isoformat(), now.play - timedelta(1).total_seconds()]
        sql.run("DELETE FROM days WHERE day < ? AND begun_at < ?", over)
        sql.run("DELETE FROM attempts WHERE day NOT IN (SELECT day FROM days)")

    @scans
    def streak(self, sql: Sql, guild_id: int, user_id: int, day: date) -> int:
        """Days in a row with a full card, up to this day or, if it is unplayed, the one before."""
        rows = sql.run(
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
