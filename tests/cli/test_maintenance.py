"""The commands that need no Discord."""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from bot import __version__
from bot.__main__ import main
from bot.errors import Exit
from bot.storage import schema


@pytest.fixture
def database(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_PATH", str(tmp_path / "y.db"))
    schema.migrate(tmp_path / "y.db", schema.migrations())
    with closing(sqlite3.connect(tmp_path / "y.db", isolation_level=None)) as connection:
        yield connection


def test_the_version_is_printed(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == f"yahtzee-bot {__version__}\n"


@pytest.mark.parametrize(
    ("silence", "code"), [(0, Exit.OK), (60, Exit.FAILED), (-30, Exit.OK), (-60, Exit.FAILED)]
)
def test_health_goes_by_the_heartbeat(database, silence, code):
    database.execute("INSERT INTO facts VALUES ('alive_at', ?)", [time.time() - silence])
    assert main(["health"]) == code


def test_health_fails_when_the_database_cannot_be_written(database, capsys):
    database.execute("INSERT INTO facts VALUES ('alive_at', ?)", [time.time()])
    database.execute(
        "CREATE TRIGGER t BEFORE INSERT ON facts BEGIN SELECT RAISE(ABORT, 'full'); END"
    )
    assert main(["health"]) == Exit.DATABASE
    assert "Cannot use the database" in capsys.readouterr().err


@pytest.mark.parametrize("command", [["health"], ["backup", "copy.db"], ["rebuild-ratings"]])
def test_a_mistyped_path_creates_nothing(tmp_path, monkeypatch, capsys, command):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_PATH", "typo.db")
    assert main(command) == Exit.DATABASE
    assert "no database" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_a_backup_into_a_missing_folder_and_a_missing_record_are_explained(database, capsys):
    assert main(["backup", "nowhere/copy.db"]) == Exit.DATABASE
    assert main(["verify", "nothing.json"]) == Exit.FAILED
    assert capsys.readouterr().err.count("No such file or directory") == 2


def test_a_reader_that_has_left_causes_no_traceback():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "bot", "verify", "tests/released/record-1.json"]
    root = Path(__file__).parents[2]
    done = subprocess.run(command, cwd=root, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert done.stderr == b""


def test_rebuilding_drops_ratings_that_no_result_explains(database):
    database.execute("INSERT INTO ratings VALUES (1, 'yams', 2, 99, 1, 1)")
    assert main(["rebuild-ratings"]) == Exit.OK
    assert database.execute("SELECT * FROM ratings").fetchall() == []
