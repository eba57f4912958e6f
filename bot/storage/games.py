"""Saving, loading and finding tables."""

import sqlite3
from dataclasses import asdict, replace
from datetime import date
from typing import Any

from bot.rules import VARIANTS
from bot.rules.computers import Level
from bot.rules.dice import Luck
from bot.rules.game import Act, Game, Move, from_bits, to_bits
from bot.rules.scorecard import Entry
from bot.storage import results
from bot.storage.database import Database, Sql, Statement, insertion
from bot.tables.table import Kind, Pace, Phase, Seat, Table

_OPEN = "phase IN ('lobby', 'playing')"
_FLAGS = ("hinted", "shared", "overdue", "reminded")
_PLAIN = (
    *("id", "language", "guild_id", "channel_id", "host_id", "secret", "par"),
    *("turn_at", "active_at", "rerolled_at", "due_at", "board_id", "reminder_id"),
)
_PARTS = (
    "SELECT * FROM games WHERE id = ?",
    "SELECT user_id, name, username, computer FROM seats WHERE game_id = ? ORDER BY seat",
    "SELECT user_id, welcome FROM guests WHERE game_id = ?",
    "SELECT * FROM moves WHERE game_id = ? ORDER BY number",
)


async def insert(sql: Sql, table: Table) -> None:
    await sql.run_all([*insertion("games", [_columns(table)]), *_people(table), *_moves(table, 0)])


async def save(database: Database, old: Table, new: Table, now: float, patience: float) -> Table:
    """Commit what changed, in one transaction. A finished table comes back with its awards."""
    statements: list[Statement] = []
    before = _columns(old)
    if changed := {name: value for name, value in _columns(new).items() if value != before[name]}:
        columns = ", ".join(f"{name} = ?" for name in changed)
        statements += [(f"UPDATE games SET {columns} WHERE id = ?", [*changed.values(), new.id])]
    if (new.seats, new.guests) != (old.seats, old.guests):
        statements += [
            (f"DELETE FROM {each} WHERE game_id = ?", [new.id]) for each in ("seats", "guests")
        ]
        statements += _people(new)
    statements += _moves(new, len(old.game.moves) if old.game else 0)
    if new.phase is Phase.FINISHED and old.open:
        async with database.transaction(patience) as sql:
            await sql.run_all(statements)
            return replace(new, awards=await results.record(sql, new, now))
    if statements:
        async with database.alone(patience) as sql:
            await sql.run_all(statements)
    return new


async def load(sql: Sql, game_id: int) -> Table | None:
    found, people, guests, moves = await sql.run_all((part, [game_id]) for part in _PARTS)
    if not found:
        return None
    row = found[0]
    variant, phase = VARIANTS[row["variant"]], Phase(row["phase"])
    seats = tuple(
        Seat(user_id, name, username, computer and Level(computer))
        for user_id, name, username, computer in people
    )
    game = None
    if row["salt"] is not None:
        luck = Luck(row["secret"], row["salt"])
        game = Game.restore(variant, len(seats), luck, map(_move, moves))
        game = replace(game, held=from_bits(row["held"]))
    fields: dict[str, Any] = {name: row[name] for name in _PLAIN}
    fields |= {name: bool(row[name]) for name in _FLAGS}
    return Table(
        **fields,
        kind=Kind(row["kind"]),
        phase=phase,
        variant=variant,
        pace=Pace(row["pace"]),
        day=row["day"] and date.fromisoformat(row["day"]),
        seats=seats,
        guests={user_id: bool(welcome) for user_id, welcome in guests},
        game=game,
        awards=await results.awards(sql, game_id) if phase is Phase.FINISHED else (),
    )


async def open_in_channel(sql: Sql, channel_id: int) -> int | None:
    found = await _ids(sql, f"SELECT id FROM games WHERE channel_id = ? AND {_OPEN}", channel_id)
    return found[0] if found else None


async def open_in_server(sql: Sql, guild_id: int) -> list[int]:
    statement = f"SELECT id FROM games WHERE channel_id IS NOT NULL AND {_OPEN} AND guild_id = ?"
    return await _ids(sql, statement, guild_id)


async def open_for(sql: Sql, user_id: int) -> list[sqlite3.Row]:
    """The id, kind and variant of each game that this person is still in, newest first."""
    return await sql.run(
        f"""SELECT id, kind, variant FROM seats JOIN games ON id = seats.game_id
        WHERE user_id = ? AND {_OPEN} AND NOT EXISTS (
            SELECT 1 FROM moves
            WHERE moves.game_id = id AND moves.seat = seats.seat AND act IN ('leave', 'forfeit')
        ) ORDER BY active_at DESC, id DESC""",
        [user_id],
    )


async def due(sql: Sql, now: float, most: int) -> list[int]:
    return await _ids(
        sql, "SELECT id FROM games WHERE due_at <= ? ORDER BY due_at LIMIT ?", now, most
    )


async def _ids(sql: Sql, statement: str, *parameters: float) -> list[int]:
    return [row[0] for row in await sql.run(statement, parameters)]


def _columns(table: Table) -> dict[str, Any]:
    return {name: getattr(table, name) for name in (*_PLAIN, *_FLAGS, "kind", "phase", "pace")} | {
        "variant": table.variant.id,
        "day": table.day and table.day.isoformat(),
        "salt": table.game and table.game.luck.salt,
        "held": to_bits(table.game.held) if table.game else 0,
    }


def _people(table: Table) -> list[Statement]:
    key = {"game_id": table.id}
    seats = (key | {"seat": at} | asdict(seat) for at, seat in enumerate(table.seats))
    guests = (
        key | {"user_id": guest, "welcome": welcome} for guest, welcome in table.guests.items()
    )
    return insertion("seats", seats) + insertion("guests", guests)


def _moves(table: Table, start: int) -> list[Statement]:
    rows = [
        {
            "game_id": table.id,
            "number": number,
            "act": move.act,
            "seat": move.seat,
            "round": move.round,
            "roll": move.roll,
            "dice": "".join(map(str, move.dice)),
            "kept": to_bits(move.kept),
            **(move.entry._asdict() if move.entry else dict.fromkeys(Entry._fields)),
        }
        for number, move in enumerate(table.game.moves[start:] if table.game else (), start + 1)
    ]
    return insertion("moves", rows)


def _move(row: sqlite3.Row) -> Move:
    entry = Entry(row["row"], row["points"], row["bonus"]) if row["row"] else None
    dice, kept = tuple(map(int, row["dice"])), from_bits(row["kept"])
    return Move(Act(row["act"]), row["seat"], row["round"], row["roll"], dice, kept, entry)
