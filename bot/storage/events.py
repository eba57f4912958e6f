"""Events: days and parties, who has joined them, and what is still to be done for them."""

import hmac
from dataclasses import asdict, replace
from datetime import date

from bot.storage import event_rows, games
from bot.storage.sql import Sql
from bot.storage.store import Store, reads, scans, writes
from bot.tables.events import Event, Member
from bot.tables.table import Table


class Events(Store):
    @writes
    def add(self, sql: Sql, event: Event) -> Event:
        if event.party:
            sql.insert("parties", [asdict(event.party)])
        return _insert(sql, event)

    @reads
    def last_day(self, sql: Sql, scope_id: int, wall: float) -> Event | None:
        """One that a wrong clock has put in the future is passed over until its time comes."""
        begun = "guild_id = ? AND day IS NOT NULL AND opened_at < ? + 86400"
        return event_rows.first(sql, f"{begun} ORDER BY day DESC", [scope_id, wall])

    @reads
    def on_day(self, sql: Sql, scope_id: int, day: date) -> Event | None:
        return event_rows.first(sql, "guild_id = ? AND day = ?", [scope_id, day.isoformat()])

    @reads
    def of_party(self, sql: Sql, party_id: int) -> Event | None:
        """Its latest game."""
        return event_rows.latest(sql, party_id)

    @reads
    def party_in(self, sql: Sql, channel_id: int) -> Event | None:
        there = "party_id IN (SELECT id FROM parties WHERE channel_id = ?)"
        return event_rows.first(sql, f"{there} AND NOT over", [channel_id])

    @reads
    def pending(self, sql: Sql, wall: float, most: int) -> list[Event]:
        """The parties that run, and all that has ended and is not announced."""
        due = "NOT announced AND (party_id IS NOT NULL OR closes_at <= ?)"
        return event_rows.find(sql, f"{due} ORDER BY party_id IS NULL, over LIMIT ?", [wall, most])

    @reads
    def members(self, sql: Sql, party_id: int) -> list[Member]:
        return event_rows.members(sql, party_id)

    @reads
    def game_of(self, sql: Sql, event: Event, user_id: int) -> int | None:
        statement = "SELECT id FROM games WHERE event_id = ? AND host_id = ?"
        return next(iter(sql.column(statement, [event.id, user_id])), None)

    @reads
    def count(self, sql: Sql, event: Event) -> int:
        return int(sql.value("SELECT count(*) FROM games WHERE event_id = ?", [event.id]))

    @scans
    def streak(self, sql: Sql, scope_id: int, user_id: int, today: date) -> int:
        return event_rows.streak(sql, scope_id, user_id, today)

    @writes
    def join(self, sql: Sql, event: Event, table: Table) -> bool:
        """Store the table as its host's attempt. False if they have made one already."""
        mark = hmac.digest(event.luck.secret, f"attempt:{table.host_id}".encode(), "sha256")
        sql.run("INSERT OR IGNORE INTO attempts VALUES (?, ?)", [_key(event), mark])
        if first := bool(sql.value("SELECT changes()")):
            games.insert(sql, table)
        return first

    @writes
    def cut_short(self, sql: Sql, event: Event, closes_at: float, *, last: bool) -> list[int]:
        """Move its end forward and, if it is the last, its party's. Gives its open games."""
        sql.run(
            "UPDATE events SET closes_at = min(closes_at, ?) WHERE id = ?", [closes_at, event.id]
        )
        if event.party and last:
            sql.run("UPDATE parties SET games = ? WHERE id = ?", [event.number, event.party.id])
        return sql.column(
            "SELECT id FROM games WHERE event_id = ? AND phase = 'playing'", [event.id]
        )

    @writes
    def finish(self, sql: Sql, event: Event, following: Event | None) -> None:
        """Note that all its games are closed. Doing so twice changes nothing."""
        sql.run("UPDATE events SET over = 1 WHERE id = ? AND NOT over", [event.id])
        if not sql.value("SELECT changes()"):
            return
        # Other servers' marks share a day's key, so those go some days later.
        old = "day = ?" if event.party else "day LIKE '____-%' AND day < date(?, '-3 days')"
        sql.run(f"DELETE FROM attempts WHERE {old}", [_key(event)])
        if following:
            _insert(sql, following)
        elif event.party:
            event_rows.award_titles(sql, event.party.id)

    @writes
    def note_announced(self, sql: Sql, event: Event) -> None:
        sql.run("UPDATE events SET announced = 1 WHERE id = ?", [event.id])

    @writes
    def note_message(self, sql: Sql, party_id: int, message_id: int) -> None:
        sql.run("UPDATE parties SET message_id = ? WHERE id = ?", [message_id, party_id])


def _key(event: Event) -> str:
    return f"{event.party.id}/{event.number}" if event.party else str(event.day)


def _insert(sql: Sql, event: Event) -> Event:
    row = {name: getattr(event, name) for name in ("opened_at", "closes_at", "par", "number")}
    row |= {"variant": event.variant.id, "secret": event.luck.secret, "salt": event.luck.salt}
    row |= {"day": event.day and event.day.isoformat(), "party_id": event.party and event.party.id}
    sql.insert("events", [row | {"guild_id": event.scope_id}])
    return replace(event, id=sql.value("SELECT last_insert_rowid()"))
