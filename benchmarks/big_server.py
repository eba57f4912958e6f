"""A server with a million results, in which twenty tables play on while the heavy work is done."""

import asyncio
import gc
import random
import sqlite3
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing

from benchmarks import generated, header, line, percentile, preloaded
from benchmarks.wire import fresh_harness, open_tables, peak_megabytes
from tests.support import payloads
from tests.support.sim_harness import controls
from tests.support.stand_in import DEADLINE
from tests.support.wire_harness import Table, WireHarness, answer_to

GAMES, PLAYERS, POOL = 500_000, 5000, 500
REGULAR, THEIR_GAMES = 7, 20_000
TABLES, REMINDERS = 20, 3000


async def fill(wire: WireHarness) -> None:
    """A few games of two are played, and SQL copies them. Only the regular's copies get moves."""
    pick, now = random.Random(1), time.time()
    pool = (generated.played(2, pick, rolls=3) for _ in range(POOL))
    tables = (generated.table(n, 1, [1, 2], game) for n, game in enumerate(pool, start=1))
    await generated.write(wire.database, ((table, now) for table in tables), moves=True)
    user = f"""CASE WHEN seat = 0 AND n % {GAMES // THEIR_GAMES} = 0 THEN {REGULAR}
        ELSE 1000000 + 2 * (n * (7 + 6 * seat) % {PLAYERS // 2 - 1} + n / 7 % 2) + seat END"""
    minutes_ago = f"{now} - 60 * ({POOL + GAMES} - n)"
    changed = {"guild_id": payloads.GUILD, "user_id": user, "finished_at": minutes_ago, "judged": 2}
    copies = ((n, pick.randint(1, POOL)) for n in range(POOL + 1, POOL + GAMES + 1))
    with closing(sqlite3.connect(wire.database)) as sql, sql:
        generated.copy_games(sql, copies, changed, with_moves=f"n % {GAMES // THEIR_GAMES} = 0")
        sql.execute("INSERT OR IGNORE INTO players SELECT user_id, guild_id, 'Name' FROM results")


async def waited_for(condition: Callable[[], object]) -> float:
    start = time.monotonic()
    async with asyncio.timeout(900):
        while not condition():
            await asyncio.sleep(0.25)
    return time.monotonic() - start


@asynccontextmanager
async def case(name: str, wire: WireHarness, tables: list[Table]) -> AsyncIterator[list[str]]:
    """Each table clicks once a second meanwhile. The block notes what came of its own work."""
    pick, clicks, notes, done = random.Random(1), [], [], asyncio.Event()

    async def play(table: Table) -> None:
        await asyncio.sleep(pick.random())
        while not done.is_set():
            if not table.playing:
                await table.begin()
            clicks.append(click := await table.send(*table.any_move(pick)))
            await asyncio.gather(answer_to(click), asyncio.sleep(1))

    playing = asyncio.gather(*map(play, tables))
    await asyncio.sleep(1)
    yield notes
    done.set()
    await playing
    failed = sum(not click.answer or bool(click.answer["flags"]) for click in clicks)
    p99 = 1000 * percentile((click.latency or DEADLINE for click in clicks), 0.99)
    others = (f"{failed} of {len(clicks)}", f"{p99:.0f} ms")
    line(name, "; ".join(notes), *others, f"{peak_megabytes(wire):.0f} MB")


async def erase(table: Table, user_id: int) -> dict:
    menu = await table.slash("data", by=user_id)
    question = await table.click("delete", seen=menu, by=user_id)
    await table.send("erase", seen=question, by=user_id)
    return question


async def big_server(wire: WireHarness) -> None:
    await fill(wire)
    await wire.start(BACKUPS_KEPT="0")
    tables, chat, messages = (
        await open_tables(wire, TABLES),
        Table(wire, 900),
        wire.discord.messages,
    )

    async with case("Ten leaderboards at once", wire, tables) as notes:
        start = time.monotonic()
        asked = await asyncio.gather(*(chat.slash("leaderboard", by=n) for n in range(20, 30)))
        await waited_for(lambda: all(messages[int(m["id"])]["content"] for m in asked if m))
        notes += [f"{asked.count(None)} late", f"all shown in {time.monotonic() - start:.1f} s"]

    async with case("A strike, then a stop", wire, tables) as notes:
        wire.discord.member_permissions = payloads.MANAGE_MESSAGES
        strike = {"type": 3, "custom_id": "yz:strike", "options": []}
        await chat.send(strike, str(POOL + 1), seen=asked[0], by=20)
        took = await waited_for(lambda: "struck" in messages[int(asked[0]["id"])]["content"])
        assert wire.sql("SELECT * FROM jobs WHERE kind = 'rerate'"), (
            "nothing is left for the restart"
        )
        notes.append(f"confirmed in {took:.1f} s")
    start = time.monotonic()
    await wire.stop()
    stopped = time.monotonic() - start
    await wire.start(BACKUPS_KEPT="0")

    async with case("The restart, and a deletion", wire, tables) as notes:
        three = Table(wire, 901)
        await three.slash("start")
        for guest in (three.players[1], 9013):
            await three.click("join", by=guest)
        await three.click("begin", by=three.players[0])
        await erase(three, 9013)
        frozen = await waited_for(lambda: "Anon" in three.board["content"])
        assert not (await three.click("hold"))["flags"]
        took = await waited_for(lambda: not wire.sql("SELECT * FROM jobs WHERE kind = 'rerate'"))
        notes += [f"stopped in {stopped:.1f} s", f"their table played on within {frozen:.1f} s"]
        notes.append(f"ratings rebuilt in {frozen + took:.0f} s")

    async with case(f"{THEIR_GAMES:,} games: download", wire, tables) as notes:
        menu = await chat.slash("data", by=REGULAR)
        sent = int((await chat.click("download", seen=menu, by=REGULAR))["id"])
        took = await waited_for(lambda: messages[sent]["content"])
        notes.append(f"{messages[sent]['attachments'][0]['size'] / 1e6:.1f} MB in {took:.0f} s")

    async with case(f"{THEIR_GAMES:,} games: deletion", wire, tables) as notes:
        asked_at = int((await erase(chat, REGULAR))["id"])
        notes.append(f"{await waited_for(lambda: not controls(messages[asked_at], 'erase')):.0f} s")
        assert not wire.sql("SELECT * FROM seats WHERE user_id = ?", REGULAR)


async def reminders(wire: WireHarness) -> None:
    game, moved = generated.played(2, random.Random(1), turns=3), time.time() - 100
    waiting = (
        generated.table(n, payloads.GUILD, [10**6 + 2 * n, 10**6 + 2 * n + 1], game)
        for n in range(1, REMINDERS + 1)
    )
    due = ((table.with_clock(turn_at=moved, active_at=moved), moved) for table in waiting)
    await generated.write(wire.database, due)
    await wire.start()
    async with case(
        f"{REMINDERS:,} reminders at a start", wire, await open_tables(wire, TABLES)
    ) as notes:
        took = await waited_for(
            lambda: sum(each > 10**6 for each in wire.discord.pings) >= REMINDERS
        )
        notes += [f"all sent in {took:.0f} s", f"{wire.discord.errors[429]} answers of 429"]


async def main() -> None:
    header("Case", "Outcome", "Others' clicks failed", "Their p99", "Peak memory")
    for cases in (big_server, reminders):
        async with fresh_harness() as wire:
            await cases(wire)


if __name__ == "__main__":
    preloaded()
    gc.disable()  # pauses of the stand-in would count against the bot
    asyncio.run(main())
