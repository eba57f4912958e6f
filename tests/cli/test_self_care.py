"""Daily backups, `restore` and `status`."""

import shutil
import sqlite3
import time
from contextlib import closing
from datetime import date
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot import __version__, config
from bot.__main__ import main
from bot.errors import Exit, Fatal
from bot.storage import backups, ownership, schema

RELEASED = Path(__file__).parents[1] / "released" / "database-1.sql"


def sql(path, statement, *parameters):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement, parameters).fetchall()


@pytest.fixture
def old(tmp_path):
    """A database of the first release, with two finished games and two open ones."""
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript(RELEASED.read_text(encoding="utf-8"))
    return tmp_path / "old.db"


@pytest.fixture
def path(tmp_path, monkeypatch, old):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_PATH", str(tmp_path / "y.db"))
    shutil.copy(old, tmp_path / "y.db")
    schema.migrate(tmp_path / "y.db", schema.migrations())
    return tmp_path / "y.db"


def test_the_last_backups_are_kept_and_none_fills_the_disk(path, monkeypatch):
    backups.make_daily(path, date(2026, 1, 1), 0)
    assert backups.daily_ones(path) == []
    for day in (1, 2, 3, 3):
        backups.make_daily(path, date(2026, 1, day), 2)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=backups.SPARE_BYTES))
    with pytest.raises(Fatal, match="no room"):
        backups.make_daily(path, date(2026, 1, 4), 2)
    kept = backups.daily_ones(path)
    assert [each.name for each in kept] == ["y.db.2026-01-02", "y.db.2026-01-03"]
    assert sql(kept[-1], "SELECT count(*) FROM games") == [(4,)]


def test_backups_rotate_past_a_wrong_date_and_a_lower_number_makes_room(path, monkeypatch):
    for day in (date(2036, 1, 1), *(date(2026, 1, day) for day in (1, 2, 3))):
        backups.make_daily(path, day, 3)
    assert [each.suffix for each in backups.daily_ones(path)] == [f".2026-01-0{n}" for n in "123"]
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    with pytest.raises(Fatal, match="lower BACKUPS_KEPT"):
        backups.make_daily(path, date(2026, 1, 4), 1)
    assert [each.suffix for each in backups.daily_ones(path)] == [".2026-01-03"]


def test_a_restore_displaces_no_folder_and_no_other_programs_database(path, old, monkeypatch):
    Path("data").mkdir()
    sql("foreign.db", "CREATE TABLE recipes (name)")
    for name in ("data", "foreign.db"):
        monkeypatch.setenv("DATABASE_PATH", name)
        assert main(["restore", str(old)]) == Exit.DATABASE
    assert (Path("data").is_dir(), sql("foreign.db", "SELECT * FROM recipes")) == (True, [])


def test_a_restore_keeps_what_it_replaces_and_ends_open_games_with_no_result(path, old, capsys):
    path.write_bytes(b"damaged")
    Path(f"{path}-wal").write_bytes(b"its log")
    results = sql(old, "SELECT count(*) FROM results")
    assert main(["restore", str(old)]) == Exit.OK
    assert "2 open game(s)" in capsys.readouterr().out
    assert sql(path, "SELECT phase FROM games") == [("finished",)] * 2 + [("ended",)] * 2
    assert sql(path, "SELECT count(*), (SELECT min(over) FROM events) FROM results") == [
        (*results[0], 1)
    ]
    assert sorted(each.read_bytes() for each in path.parent.glob("*.replaced-*")) == [
        b"damaged",
        b"its log",
    ]
    assert list(path.parent.glob("*.restoring*")) == []


def test_a_restore_refuses_a_bad_copy_and_a_running_bot_and_changes_nothing(path, old, capsys):
    before = path.read_bytes()
    Path("junk").write_text("a shopping list" * 50)
    sql("foreign.db", "CREATE TABLE recipes (name)")
    codes = [main(["restore", name]) for name in ("junk", "foreign.db", "missing")]
    with closing(ownership.claim(path)):
        codes.append(main(["restore", str(old)]))
    said = capsys.readouterr().err
    assert (codes, said.count("\n")) == ([Exit.DATABASE] * 4, 4)
    assert (said.count("pick another backup"), "no file" in said) == (2, True)
    assert (path.read_bytes(), list(path.parent.glob("*.re*"))) == (before, [])


def test_the_status_counts_games_and_sees_a_running_bot(path, capsys):
    sql(path, "UPDATE results SET finished_at = ? - (day IS NULL) * 200000", time.time())
    backups.make_daily(path, date(2026, 1, 5), 7)
    with closing(ownership.claim(path)):
        main(["status"])
    main(["status"])
    said = capsys.readouterr().out
    parts = (
        f"{__version__} is running",
        "is stopped",
        "Open games: 2.",
        "1 in the last day, 2 in the last week",
        "2026-01-05",
    )
    assert all(part in said for part in parts), said


def test_the_log_level_and_the_number_of_backups_are_settings(tmp_path):
    found = config.load({"LOG_LEVEL": "debug", "BACKUPS_KEPT": "0"}, tmp_path / ".env")
    assert (found.log_level, found.backups_kept) == ("DEBUG", 0)
    for name in ("LOG_LEVEL", "BACKUPS_KEPT"):
        with pytest.raises(Fatal, match=name):
            config.load({name: "lots"}, tmp_path / ".env")
