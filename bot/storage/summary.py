"""A few figures on a database, read from outside the bot's own connections."""

from pathlib import Path
from typing import NamedTuple

from bot.storage import schema
from bot.storage.sql import OPEN

_DAY = 86_400


class Summary(NamedTuple):
    open_games: int
    last_day: int
    last_week: int


def of(path: Path, now: float) -> Summary:
    with schema.explained(path), schema.existing(path) as connection:
        finished = "SELECT count(DISTINCT game_id) FROM results WHERE finished_at > ?"
        statement = f"SELECT (SELECT count(*) FROM games WHERE {OPEN}), ({finished}), ({finished})"
        return Summary(*connection.execute(statement, [now - _DAY, now - 7 * _DAY]).fetchone())
