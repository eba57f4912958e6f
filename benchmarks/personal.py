"""A profile and a puzzle, for a newcomer and for somebody with very many games."""

import asyncio
import random
import sqlite3
import time
from collections import defaultdict
from contextlib import closing
from statistics import median

from benchmarks import generated, header, line, preloaded
from benchmarks.wire import fresh_harness
from tests.support import payloads
from tests.support.wire_harness import Table, WireHarness, until

SIZES, POOL, TIMES = (0, 2000, 20_000), 40, 7
"""Three of the requests below count toward a person's 30 pictures a minute."""
USER = 7


async def fill(wire: WireHarness, games: int) -> None:
    """The bot judges a few careless games, and SQL copies them. A tenth become daily games."""
    pick, now = random.Random(1), time.time()
    pool = (
        generated.table(n, 1, [1], generated.played(1, pick, rolls=2)) for n in range(1, POOL + 1)
    )
    await generated.write(wire.database, ((table, now) for table in pool), moves=True)
    with closing(sqlite3.connect(wire.database)) as sql, sql:
        sql.execute("INSERT INTO jobs (kind, key) SELECT 'judge', '[' || id || ']' FROM games")
    await wire.start(BACKUPS_KEPT="0")
    await until(lambda: not wire.sql("SELECT * FROM jobs"), 90)
    await wire.stop()
    changed = {
        "guild_id": payloads.GUILD,
        "user_id": USER,
        "finished_at": f"{now} - 3600 * ({POOL + games} - n)",
        "mode": "iif(n % 10, 'solo', 'daily')",
        "day": f"iif(n % 10, NULL, date('now', -({POOL + games} - n) / 10 || ' days'))",
    }
    copies = ((n, pick.randint(1, POOL)) for n in range(POOL + 1, POOL + games + 1))
    with closing(sqlite3.connect(wire.database)) as sql, sql:
        generated.copy_games(sql, copies, changed)
        sql.execute(
            """INSERT INTO puzzles SELECT NULL, user_id, game_id, move, 'yahtzee', '[]', '11111',
                0, 0, 'ones', '2000-01-01', 1, 1, 9, '3000-01-01'
            FROM mistakes WHERE user_id = ? ORDER BY cost DESC LIMIT ?""",
            [USER, games // 10],
        )


async def measure(games: int) -> dict[str, float]:
    """Milliseconds from each request to its answer."""
    times = defaultdict(list)

    async def timed(name: str, request: object) -> dict:
        start = time.perf_counter()
        answer = await request
        times[name].append(1000 * (time.perf_counter() - start))
        return answer

    async with fresh_harness() as wire:
        await fill(wire, games)
        await wire.start(BACKUPS_KEPT="0")
        await asyncio.sleep(3)
        chat = Table(wire, 900)
        for _ in range(TIMES):
            profile = await timed("profile", chat.slash("stats", by=USER))
            await timed("its details", chat.click("details", seen=profile, by=USER))
            puzzle = await timed("a new puzzle", chat.slash("puzzles", by=USER))
            await timed("its answer", chat.click("pzscore", seen=puzzle, by=USER))
            with closing(sqlite3.connect(wire.database)) as sql, sql:
                sql.execute("UPDATE puzzles SET dealt_on = '2000-01-01', due_on = '3000-01-01'")
    return {name: median(each) for name, each in times.items()}


async def main() -> None:
    found = [await measure(games) for games in SIZES]
    header("Request", *(f"{games:,} games" for games in SIZES), "Growth")
    for name in found[0]:
        cells = (f"{each[name]:.0f} ms" for each in found)
        line(name, *cells, f"{found[2][name] / found[1][name]:.1f}×")


if __name__ == "__main__":
    preloaded()
    asyncio.run(main())
