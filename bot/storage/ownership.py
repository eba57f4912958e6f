"""The lock that keeps a second bot off a database."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.errors import Exit, Fatal
from bot.storage.schema import explained


def claim(path: Path) -> sqlite3.Connection:
    """Be the only bot on this database until the returned connection closes.

    SQLite's lock on a file beside it works on every system and ends with the process.
    """
    with explained(path):
        lock = sqlite3.connect(f"{path}.lock", timeout=0, check_same_thread=False)
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            lock.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            sentence = f"Another yahtzee-bot is using {path}: stop it first."
            raise Fatal(sentence, Exit.DATABASE) from None
    return lock


def is_claimed(path: Path) -> bool:
    """Whether a bot holds the lock beside the database."""
    if not Path(f"{path}.lock").exists():
        return False
    try:
        with closing(sqlite3.connect(f"{path}.lock", timeout=0)) as lock:
            lock.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False
