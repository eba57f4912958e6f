"""An event's rows, as the stores of games and of events both need them."""

from dataclasses import fields
from datetime import date

from bot.rules import VARIANTS
from bot.rules.dice import Luck
from bot.storage.sql import Parameters, Row, Sql
from bot.tables import calendar, events
from bot.tables.events import Event, Member, Party


def find(sql: Sql, condition: str, parameters: Parameters = ()) -> list[Event]:
    party = ", ".join(field.name for field in fields(Party)[1:])
    rows = sql.run(
        f"SELECT events.*, {party} FROM events LEFT JOIN parties ON parties.id = party_id"
        f" WHERE {condition}",
        parameters,
    )
    return list(map(_event, rows))


def first(sql: Sql, condition: str, parameters: Parameters) -> Event | None:
    return next(iter(find(sql, f"{condition} LIMIT 1", parameters)), None)


def latest(sql: Sql, party_id: int) -> Event | None:
    return first(sql, "party_id = ? ORDER BY number DESC", [party_id])


def members(sql: Sql, party_id: int) -> list[Member]:
    rows = sql.run(
        """SELECT games.id, number, seats.user_id, coalesce(players.name, seats.name), username,
            total, rounds, phase = 'playing', active_at, coalesce(struck, 0)
        FROM events JOIN games ON event_id = events.id JOIN seats ON seats.game_id = games.id
            LEFT JOIN players ON players.user_id = seats.user_id
                AND players.guild_id = games.guild_id
            LEFT JOIN results ON results.game_id = games.id
        WHERE party_id = ?""",
        [party_id],
    )
    return [Member(*row) for row in rows]


def award_titles(sql: Sql, party_id: int) -> None:
    """Once the party is over, and again when one of its games is struck or put back."""
    last = latest(sql, party_id)
    if not last or not last.over:
        return
    won_at = sql.value(
        "SELECT max(finished_at) FROM events JOIN games ON event_id = events.id"
        " JOIN results ON game_id = games.id WHERE party_id = ?",
        [party_id],
    )
    key = {
        "party_id": party_id,
        "guild_id": last.scope_id,
        "variant": last.variant.id,
        "won_at": won_at,
    }
    sql.run("DELETE FROM titles WHERE party_id = ?", [party_id])
    sql.insert(
        "titles", (key | {"user_id": each} for each in events.champions(members(sql, party_id)))
    )


def streak(sql: Sql, scope_id: int, user_id: int, today: date) -> int:
    played = sql.column(
        "SELECT day FROM results INDEXED BY results_by_user WHERE user_id = ? AND guild_id = ?"
        " AND day IS NOT NULL AND score IS NOT NULL AND NOT struck",
        [user_id, scope_id],
    )
    excused = sql.column("SELECT day FROM excused_days WHERE guild_id = ?", [scope_id])
    return calendar.streak(
        {*map(date.fromisoformat, played)}, {*map(date.fromisoformat, excused)}, today
    )


def _event(row: Row) -> Event:
    party = row["party_id"] and Party(
        row["party_id"], *(row[each.name] for each in fields(Party)[1:])
    )
    return Event(
        row["guild_id"],
        VARIANTS[row["variant"]],
        Luck(row["secret"], row["salt"]),
        row["opened_at"],
        row["closes_at"],
        row["day"] and date.fromisoformat(row["day"]),
        row["par"],
        party,
        row["number"],
        bool(row["over"]),
        row["id"],
    )
