"""What the benchmarks on the stand-in share."""

import asyncio
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import psutil

from benchmarks import STRATEGIES
from tests.support.wire_harness import Hall, Table


@asynccontextmanager
async def fresh_hall() -> AsyncIterator[Hall]:
    with tempfile.TemporaryDirectory() as folder:
        async with Hall.open(Path(folder), STRATEGIES) as hall:
            yield hall


async def open_tables(hall: Hall, count: int) -> list[Table]:
    tables: list[Table] = []
    while len(tables) < count:
        tables += await asyncio.gather(*(hall.table() for _ in range(min(10, count - len(tables)))))
    return tables


async def swap(hall: Hall, module: str) -> None:
    """Put another bot in front of the same boards, and let it come to rest."""
    await hall.stop()
    await hall.start(module=module)
    await asyncio.sleep(3)


def cpu(hall: Hall) -> float:
    """The bot's seconds so far, in all its threads."""
    return sum(psutil.Process(hall.bot.pid).cpu_times()[:2])


def megabytes(hall: Hall) -> float:
    return psutil.Process(hall.bot.pid).memory_info().rss / 2**20
