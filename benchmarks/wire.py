"""What the benchmarks on the stand-in share."""

import asyncio
import tempfile
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path

from benchmarks import STRATEGIES
from tests.support.stand_in import Interaction
from tests.support.wire_harness import Table, WireHarness


@asynccontextmanager
async def fresh_harness() -> AsyncIterator[WireHarness]:
    STRATEGIES.mkdir(parents=True, exist_ok=True)
    # Not in the system's temporary folder, which may be in memory.
    with tempfile.TemporaryDirectory(dir=STRATEGIES.parent) as folder:
        async with WireHarness.open(Path(folder), STRATEGIES) as wire:
            yield wire


async def open_tables(wire: WireHarness, count: int) -> list[Table]:
    tables: list[Table] = []
    while len(tables) < count:
        tables += await asyncio.gather(*(wire.table() for _ in range(min(10, count - len(tables)))))
    return tables


async def swap(wire: WireHarness, module: str) -> None:
    """Put another bot in front of the same boards, and let it come to rest."""
    await wire.stop()
    await wire.start(module=module)
    await asyncio.sleep(3)


class FloorTable(Table):
    """Only its dice are clicked."""

    async def send(self, *what: object, **how: object) -> Interaction:
        return await super().send("hold", by=self.players[0])

    def any_move(self, *_: object) -> tuple[()]:
        return ()


async def floor_tables(wire: WireHarness, count: int) -> list[Table]:
    await wire.start()
    await swap(wire, "benchmarks.floor_bot")
    tables: list[Table] = [FloorTable(wire, 10**6 + number) for number in range(count)]
    for table in tables:
        await table.slash("start")
    return tables


def cpu(wire: WireHarness) -> float:
    """The bot's seconds so far, in all its threads. psutil would round them to hundredths."""
    return time.clock_gettime(~wire.bot.pid << 3 | 2)  # Linux's id of a process's CPU clock


def megabytes(pid: int, kinds: Iterable[str] = ("RssAnon", "RssShmem")) -> float:
    """A process's memory. By default without mapped files, which the system can drop."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    kibibytes = sum(int(each.split()[1]) for each in lines if each.partition(":")[0] in kinds)
    return kibibytes * 1024 / 1e6


def peak_megabytes(wire: WireHarness) -> float:
    """Since the bot's start, mapped files included."""
    return megabytes(wire.bot.pid, ("VmHWM",))
