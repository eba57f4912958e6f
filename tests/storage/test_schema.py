"""The database file: refusals, migrations, and databases of every released version."""

import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot import records
from bot.errors import Exit, Fatal
from bot.storage import games, rankings, ratings, schema, servers
from bot.storage.database import Database
from bot.storage.jobs import Jobs
from bot.storage.recaps import Recaps
from bot.tables.jobs import Rerate
from bot.tables.now import Now
from bot.tables.table import Phase

RELEASED = Path(__file__).parents[1] / "released"
NEWEST = len(schema.migrations())


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def restored(folder, version):
    """The fixture of a schema version, as a database."""
    with closing(sqlite3.connect(folder / "y.db")) as connection:
        connection.executescript((RELEASED / f"database-{version}.sql").read_text(encoding="utf-8"))
    return folder / "y.db"


def current(folder):
    path = restored(folder, 1)
    schema.migrate(path, schema.migrations())
    return path


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("spoil", "named"),
    [
        (lambda path: path.write_text("a shopping list" * 50), "not a database"),
        (lambda path: path.mkdir(), "is a folder"),
        (lambda path: sql(path, "CREATE TABLE recipes (name)"), "another program"),
        (lambda path: sql(restored(path.parent, 1), "PRAGMA user_version = 999"), "newer release"),
    ],
)
async def test_a_file_that_is_not_ours_to_use_is_refused_untouched(tmp_path, spoil, named):
    spoil(tmp_path / "y.db")
    before = contents(tmp_path)
    with pytest.raises(Fatal, match=named) as fatal:
        await Database(tmp_path / "y.db").open()
    assert (fatal.value.code, contents(tmp_path)) == (Exit.DATABASE, before)


async def test_a_database_of_version_1_opens_whole(tmp_path):
    database = Database(restored(tmp_path, 1))
    moves = sql(database.path, "SELECT count(*) FROM moves")[0][0]
    rated = sql(database.path, "SELECT user_id, round(mu - 25) > 0, games FROM ratings")
    await database.open()
    try:
        tables = [
            await games.Games(database).load(key)
            for (key,) in sql(database.path, "SELECT id FROM games")
        ]
        assert [(table.mode.id, table.variant.id, table.phase) for table in tables] == [
            ("table", "yams", "finished"),
            ("daily", "yatzy", "finished"),
            ("solo", "joker", "playing"),
            ("table", "yatzy", "lobby"),
        ]
        assert sum(len(table.game.moves) for table in tables if table.game) == moves
        for table in tables:
            if table.phase is Phase.FINISHED:
                assert records.verify(
                    records.write(table.game, [seat.name for seat in table.seats])
                )
        played, _, solo, lobby = tables
        assert (solo.game.held, solo.hinted, len(lobby.reserved)) == ({2}, True, 1)
        assert solo.game.roll().rolls == 2
        assert (await servers.Servers(database).load(played.scope_id)).language == "de"
        best = await rankings.Rankings(database).page(
            rankings.Ranking(played.scope_id, "yams"), 0, datetime.now(UTC).date(), UTC
        )
        assert {line.value for line in best.lines} == {card.total for card in played.game.cards[:2]}
        (job,) = await Jobs(database).due([Rerate], Now(0, 0))
        await ratings.Ratings(database).rebuild(job)
        assert sql(database.path, "SELECT user_id, round(mu - 25) > 0, games FROM ratings") == rated
    finally:
        await database.close()


async def test_a_database_of_version_6_opens_whole(tmp_path):
    database = Database(restored(tmp_path, 6))
    await database.open()
    try:
        keys = sql(database.path, "SELECT id FROM games")
        played, daily, *party, challenge = [await games.Games(database).load(*key) for key in keys]
        assert records.verify(records.write(played.game, ["Red", "Blue"]))
        recap = await Recaps(database).of(played)
        assert len(recap.awards) == 2
        assert sql(
            database.path, f"SELECT count(lost) FROM results WHERE game_id = {played.id}"
        ) == [(2,)]
        assert (daily.open, daily.game.round, daily.event.par > 0) == (True, 2, True)
        assert [(each.variant.id, each.event.over) for each in party] == [("kniffel", True)] * 2
        assert (challenge.challenge, challenge.pace, len(challenge.awaited)) == (True, "quick", 1)
        server = await servers.Servers(database).load(played.scope_id)
        assert server.timezone == "Europe/Berlin"
        assert sql(database.path, "SELECT count(*) FROM titles") == [(2,)]
    finally:
        await database.close()


def test_the_tables_that_are_made_anew_keep_every_cell_and_index(tmp_path):
    path = restored(tmp_path, 6)
    schema.migrate(path, schema.migrations()[:9])

    def everything():
        columns = ", ".join(row[1] for row in sql(path, "PRAGMA table_info(games)")[:36])
        named = "SELECT type, name FROM sqlite_master WHERE tbl_name != 'house_rules' ORDER BY 2"
        parts = (f"SELECT {columns} FROM games", "SELECT * FROM moves", "SELECT * FROM entries")
        return columns, [sql(path, part) for part in (*parts, named)]

    before = everything()
    schema.migrate(path, schema.migrations()[:10])
    assert (everything(), sql(path, "PRAGMA foreign_key_check")) == (before, [])


def test_a_migration_is_preceded_by_a_copy_and_one_that_fails_changes_nothing(tmp_path):
    path = current(tmp_path)
    with pytest.raises(Fatal, match="no such table"):
        schema.migrate(
            path, [*schema.migrations(), "CREATE TABLE new (x)", "DROP TABLE new; DROP TABLE typo"]
        )
    assert (sql(path, "PRAGMA user_version"), sql(path, "SELECT * FROM new")) == (
        [(NEWEST + 1,)],
        [],
    )
    assert sorted(each.name for each in tmp_path.glob("*.backup")) == [
        "y.db.v1.backup",
        f"y.db.v{NEWEST}.backup",
    ]
    copy = shutil.copy(f"{path}.v{NEWEST}.backup", tmp_path / "restored.db")
    assert sql(copy, "SELECT user_version, count(*) FROM games, pragma_user_version") == [
        (NEWEST, 4)
    ]


def test_a_kill_during_a_migration_loses_nothing_and_the_next_start_completes_it(tmp_path):
    path = current(tmp_path)
    slow = (
        "DELETE FROM moves; CREATE TABLE new (x); INSERT INTO new VALUES (zeroblob(9000000));"
        "WITH n(x) AS (SELECT 1 UNION ALL SELECT x FROM n LIMIT 200000000) SELECT count(*) FROM n"
    )
    program = (
        "import sys, pathlib; from bot.storage import schema;"
        "schema.migrate(pathlib.Path(sys.argv[1]), [*schema.migrations(), sys.argv[2]])"
    )
    moves, log = sql(path, "SELECT * FROM moves"), path.with_name("y.db-wal")
    with subprocess.Popen([sys.executable, "-c", program, path, slow]) as process:
        while process.poll() is None and not (log.exists() and log.stat().st_size > 1_000_000):
            time.sleep(0.01)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    assert schema.version_of(path, NEWEST) == NEWEST
    schema.migrate(path, [*schema.migrations(), "CREATE TABLE new (x)"])
    assert (sql(path, "SELECT * FROM moves"), sql(path, "PRAGMA integrity_check")) == (
        moves,
        [("ok",)],
    )


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE moves SET dice = '66666'",
        "INSERT INTO moves SELECT game_id, 999, act, seat, round, roll, dice, kept, row, points, "
        "bonus"
        " FROM moves WHERE row = 'ones' LIMIT 1",
        "UPDATE games SET phase = 'playing' WHERE kind = 'table'",
    ],
    ids=["a changed move", "a row filled twice", "two tables in a channel"],
)
def test_the_schema_itself_refuses(tmp_path, statement):
    with pytest.raises(sqlite3.IntegrityError):
        sql(current(tmp_path), statement)
