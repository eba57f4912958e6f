"""The upgrade of a large database of the first release, straight through and with a kill."""

import multiprocessing
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks import generated, header, line
from bot.storage import disk, schema

GAMES = 100_000
RELEASED = Path(__file__).parents[1] / "tests" / "released" / "database-1.sql"
TABLES = ("games", "seats", "results", "moves")


def fill(path: Path) -> None:
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.executescript(RELEASED.read_text(encoding="utf-8"))
        (finished,) = sql.execute("SELECT min(id) FROM games WHERE phase = 'finished'").fetchone()
        generated.copy_games(sql, ((n, finished) for n in range(1, GAMES + 1)), {})


def counts(path: Path) -> list[int]:
    with schema.existing(path) as sql:
        return [sql.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in TABLES]


def main() -> None:
    header("Upgrade", "Games", "Moves", "Size", "Afterwards", "Time", "Rows lost")
    with tempfile.TemporaryDirectory() as folder:
        old, scripts, took = Path(folder, "old.db"), schema.migrations(), 0.0
        fill(old)
        before = counts(old)
        for name in ("Straight through", "After a kill"):
            path = Path(shutil.copy(old, Path(folder, name)))
            if took:
                process = multiprocessing.Process(target=schema.migrate, args=(path, scripts))
                process.start()
                log = disk.log_of(path)
                # Only the copying of all moves makes the log this long.
                while not log.exists() or log.stat().st_size < old.stat().st_size / 2:
                    assert process.is_alive()
                    time.sleep(0.01)
                process.kill()
                process.join()
                assert schema.version_of(path, len(scripts)) < len(scripts), "it was done already"
            start = time.perf_counter()
            schema.migrate(path, scripts)
            took = time.perf_counter() - start
            schema.require_whole(path)
            sizes = (f"{before[0]:,}", f"{before[-1]:,}", f"{old.stat().st_size / 1e6:.0f} MB")
            line(
                name,
                *sizes,
                f"{path.stat().st_size / 1e6:.0f} MB",
                f"{took:.1f} s",
                sum(before) - sum(counts(path)),
            )


if __name__ == "__main__":
    main()
