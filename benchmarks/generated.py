"""Databases full of games, written by the bot's own storage code."""

import random
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from bot.rules.dice import Luck
from bot.rules.game import Game
from bot.rules.variants import DEFAULT_VARIANT
from bot.storage import games, results
from bot.storage.database import Database
from bot.storage.sql import Sql
from bot.tables import modes, venues
from bot.tables.table import Phase, Seat, Table


def table(number: int, scope_id: int, users: list[int], game: Game) -> Table:
    seats = tuple(Seat(user, f"Player {user}", f"player{user}") for user in users)
    return Table(
        *(
            number,
            modes.TABLE,
            venues.CHANNEL,
            game.variant,
            scope_id,
            users[0],
            seats,
            game.luck.secret,
        ),
        channel_id=10**9 + number,
        phase=Phase.FINISHED if game.over else Phase.PLAYING,
        game=game,
    )


def played(seats: int, pick: random.Random, turns: int = 99, rolls: int = 1) -> Game:
    game = Game.begin(DEFAULT_VARIANT, seats, Luck(pick.randbytes(32), "1"))
    while not game.over and game.turn <= turns:
        while game.rolls < rolls:
            game = game.roll()
        options = game.card.options(game.dice)
        game = game.score(max(options, key=options.__getitem__))
    return game


async def write(path: Path, tables: Iterable[tuple[Table, float]], *, moves: bool = False) -> None:
    """Store tables, each with its time. No ranking reads the `moves` of finished ones."""
    database = Database(path)
    await database.open()

    def store(sql: Sql) -> None:
        for each, when in tables:
            if each.open:
                games.insert(sql, each.with_clock(due_at=when))
            else:
                games.insert(sql, each if moves else replace(each, game=None))
                results.record(sql, each, when)

    await database.write(store)
    await database.close()


def copy_games(
    sql: sqlite3.Connection,
    copies: Iterable[tuple[int, int]],
    changed: Mapping[str, object],
    with_moves: str = "true",
) -> None:
    """Store each (n, source) as game n. The SQL in `changed` and `with_moves` may use n."""
    sql.execute("CREATE TEMP TABLE copies (n INTEGER PRIMARY KEY, source)")
    sql.executemany("INSERT INTO copies VALUES (?, ?)", copies)
    changed = {"id": "n", "game_id": "n", "sequence": "n", **changed}
    for name in ("games", "seats", "results", "moves", "mistakes", "badges"):
        if not (names := [row[1] for row in sql.execute(f"PRAGMA table_info({name})")]):
            continue  # a table that the first release did not have
        if not sql.execute(f"SELECT 1 FROM {name} LIMIT 1").fetchone():
            continue  # nothing to copy, so `changed` need not fit its columns
        columns = ", ".join(str(changed.get(each, each)) for each in names)
        sql.execute(
            f"INSERT INTO {name} SELECT {columns} FROM copies CROSS JOIN {name}"
            f" ON {names[0]} = source WHERE {with_moves if name == 'moves' else 'true'}"
        )
