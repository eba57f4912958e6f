"""The bot never starts on the wrong database, a damaged one, or one that it cannot write."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.__main__ import main
from bot.cli import demo
from bot.client import YahtzeeBot
from bot.errors import Exit
from bot.storage import schema


class LoggedInError(Exception):
    """The start got as far as Discord."""


@pytest.fixture
def path(tmp_path, monkeypatch):
    async def login(*_):
        raise LoggedInError

    monkeypatch.setattr(YahtzeeBot, "login", login)
    monkeypatch.setattr("bot.cli.logs.start", lambda *_: None)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISCORD_TOKEN", "a.b")
    path = tmp_path / "100% #1?" / "y.db"
    monkeypatch.setenv("DATABASE_PATH", str(path))
    path.parent.mkdir()
    schema.migrate(path, schema.migrations())
    return path


@pytest.fixture
def refusal(capsys):
    def of(command="run"):
        assert main([command]) == Exit.DATABASE
        (sentence,) = capsys.readouterr().err.splitlines()
        return sentence

    return of


def add_ratings(connection, users):
    rows = ", ".join(f"(1, 'yams', {user}, 25, 8, 1)" for user in users)
    connection.execute(f"INSERT INTO ratings VALUES {rows}")


def play_and_crash(path):
    """Leaves 1,000 ratings in the file, and 500 more in its log alone."""
    log = Path(f"{path}-wal")
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        add_ratings(connection, range(1000))
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        add_ratings(connection, range(1000, 1500))
        left = {file: file.read_bytes() for file in (path, log)}
    for file, content in left.items():
        file.write_bytes(content)
    return log


def test_a_start_after_a_crash_keeps_what_was_in_the_log(path):
    play_and_crash(path)
    with pytest.raises(LoggedInError):
        main(["run"])
    with schema.existing(path) as connection:
        assert connection.execute("SELECT count(*) FROM ratings").fetchone() == (1500,)


def test_a_backup_beside_an_old_log_is_refused_until_the_log_is_gone(path, refusal):
    assert main(["backup", "copy.db"]) == Exit.OK
    log = play_and_crash(path)
    shutil.copy("copy.db", path)
    assert f"{log} is left from" in refusal("health")
    assert f"{log} is left from" in refusal()
    assert path.read_bytes() == Path("copy.db").read_bytes()
    log.unlink()
    with pytest.raises(LoggedInError):
        main(["run"])


def test_the_log_of_a_database_that_was_moved_away_is_not_lost(path, refusal):
    log = play_and_crash(path)
    path.rename("elsewhere.db")
    assert "put that one back" in refusal()
    assert list(path.parent.iterdir()) == [log]


def test_no_command_folds_an_old_log_into_a_plain_copy(path, refusal, capsys):
    before = path.read_bytes()
    play_and_crash(path)
    path.write_bytes(before)
    for command in (["health"], ["backup", "copy.db"], ["rebuild-ratings"]):
        main(command)
        assert path.read_bytes() == before
    capsys.readouterr()
    assert "restore a backup" in refusal()


def test_an_index_that_disagrees_with_its_table_is_damage(path, refusal, monkeypatch, capsys):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        add_ratings(connection, [-7])
        connection.executescript(
            "PRAGMA writable_schema = ON; UPDATE sqlite_master"
            " SET sql = replace(sql, '(user_id)', '(games)') WHERE name = 'ratings_by_user'"
        )
    play_and_crash(path)
    assert main(["health"]) == Exit.FAILED  # and it must not hide the unclean stop
    capsys.readouterr()
    assert refusal() == refusal() == f"The database {path} is damaged: restore a backup."
    monkeypatch.setenv("DISCORD_TOKEN", "")
    assert main(["doctor"]) == Exit.FAILED
    assert "is damaged" in capsys.readouterr().out


def test_a_folder_that_is_gone_is_not_made_again_and_the_demo_does_without(
    path, refusal, monkeypatch, tmp_path
):
    async def serve(settings, **_):
        schema.migrate(settings.database_path, schema.migrations())

    moved = path.parent.rename(tmp_path / "renamed")
    monkeypatch.setenv("DATABASE_PATH", "old/y.db")
    assert f"no folder {tmp_path / 'old'}" in refusal()
    assert f"no folder {tmp_path / 'old'}" in refusal("setup")
    monkeypatch.setattr(demo, "_serve", serve)
    monkeypatch.setattr("logging.basicConfig", lambda **_: None)
    monkeypatch.setattr("logging.Logger.setLevel", lambda *_: None)
    assert main(["demo"]) == Exit.OK
    assert set(tmp_path.iterdir()) == {moved, tmp_path / "y-demo.db"}


@pytest.mark.parametrize("name", ["", "y.db", "y.db-wal", "y.db.lock"])
def test_what_another_user_owns_is_named_with_its_cure(path, refusal, monkeypatch, name):
    """Simulated, since only root can give a file away, and nothing is barred to root."""
    barred, access = path.parent / name, os.access
    barred.touch()
    monkeypatch.setattr(os, "getuid", lambda: 10001)
    monkeypatch.setattr(Path, "owner", lambda _: "root")
    monkeypatch.setattr(
        os, "access", lambda at, mode: access(at, mode) and not (at == barred and mode & os.W_OK)
    )
    sentence = refusal()
    assert f"{barred} belongs to root" in sentence
    assert f"`chown 10001 '{barred}'`" in sentence


def test_an_old_sqlite_is_named(path, refusal, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 29, 0))
    assert "needs SQLite 3.30 or later" in refusal()
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 30, 0))
    with pytest.raises(LoggedInError):
        main(["run"])
