"""The bot on a disk that takes 30 ms for each commit, like an SD card."""

import sqlite3
import sys
import time
from functools import partial

from bot.__main__ import main

COMMIT = 0.03


class SlowConnection(sqlite3.Connection):
    written = 0

    def execute(self, *arguments: object) -> sqlite3.Cursor:
        cursor = super().execute(*arguments)
        if not self.in_transaction and self.total_changes != self.written:
            self.written = self.total_changes
            time.sleep(COMMIT)
        return cursor


if __name__ == "__main__":
    sqlite3.connect = partial(sqlite3.connect, factory=SlowConnection)
    sys.exit(main([]))
