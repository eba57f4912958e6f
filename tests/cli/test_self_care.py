"""Daily backups, `restore` and `status`."""

import asyncio
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import date
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from bot import __version__, config, files
from bot.__main__ import main
from bot.cli import caretaker
from bot.errors import Exit, Fatal
from bot.storage import backups, ownership, schema
from bot.tables.now import Now
from tests.support.wire_harness import until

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
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=files.SPARE))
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


async def test_a_backup_that_has_failed_is_tried_again_that_day(path, monkeypatch, caplog):
    free = iter([0])
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=next(free, 10**9)))
    monkeypatch.setattr(caretaker, "LOOK_EVERY", 0.01)
    clock = SimpleNamespace(now=lambda: Now(0, 86_400))
    bot = AsyncMock(settings=config.Settings(path), clock=clock)
    caring = asyncio.create_task(caretaker.run(bot))
    await until(lambda: backups.daily_ones(path), 5)
    caring.cancel()
    assert caplog.text.count("no room") == 1
    assert "1970-01-02" in str(backups.daily_ones(path))


def test_no_upgrade_backup_or_restore_begins_without_room(path, old, monkeypatch, capsys):
    before = sorted(path.parent.iterdir()), path.read_bytes(), old.read_bytes()
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5_000_000))
    assert [main(["backup", "copy"]), main(["restore", str(old)])] == [Exit.DATABASE] * 2
    assert capsys.readouterr().err.count("the disk has 5 MB free") == 2
    with pytest.raises(Fatal, match=r"before an upgrade.*5 MB free"):
        schema.migrate(old, schema.migrations())
    Path(f"{path}.lock").unlink()
    assert (sorted(path.parent.iterdir()), path.read_bytes(), old.read_bytes()) == before


def test_a_restore_never_lets_sqlite_open_the_copy_whose_folder_may_be_read_only(path, monkeypatch):
    Path("usb").mkdir()
    shutil.copy(path, "usb/plain.db")
    connect = sqlite3.connect

    def outside_the_folder(address, **how):
        assert "usb" not in str(address), "it would need to write its log there"
        return connect(address, **how)

    monkeypatch.setattr(sqlite3, "connect", outside_the_folder)
    assert main(["restore", "usb/plain.db"]) == Exit.OK
    assert sql(path, "SELECT count(*) FROM games") == [(4,)]
