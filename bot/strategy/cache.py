"""The solved strategies: computed once in a process of their own, then kept on disk."""

import asyncio
import hashlib
import logging
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import numpy as np

from bot.errors import YahtzeeError
from bot.rules import VARIANTS, Variant
from bot.strategy.solver import Strategy

log = logging.getLogger(__name__)

# Raise this when the same declaration would give another table.
_LAYOUT = 1
_REST_AFTER_FAILURE = 600
_CHECKSUM_SIZE = hashlib.sha256().digest_size


class Unsolved(YahtzeeError):
    """The solver's process failed. It is not started again for some minutes."""


class StrategyCache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._ready: dict[Variant, Strategy] = {}
        self._rests_until: dict[Variant, float] = {}
        self._one_at_a_time = asyncio.Lock()

    def ready(self, variant: Variant) -> Strategy | None:
        """The strategy, if it can be had without waiting."""
        return self._ready.get(variant)

    async def get(self, variant: Variant) -> Strategy:
        if variant not in self._ready:
            async with self._one_at_a_time:
                if variant not in self._ready:
                    self._ready[variant] = await self._fetch(variant)
        return self._ready[variant]

    async def preload(self) -> None:
        """Make every variant ready before somebody asks for it."""
        try:
            for variant in VARIANTS.values():
                await self.get(variant)
        except Unsolved as error:
            log.warning("%s", error)

    @asynccontextmanager
    async def preloading(self) -> AsyncIterator[None]:
        """Preload in the background. Leaving the block ends a solver that is still at work."""
        task = asyncio.create_task(self.preload())
        try:
            yield
        finally:
            task.cancel()
            await asyncio.wait((task,))

    async def _fetch(self, variant: Variant) -> Strategy:
        path = self._folder / f"{variant.id}.table"
        table = await asyncio.to_thread(_read, path, variant)
        if table is None:
            if time.monotonic() < self._rests_until.get(variant, 0):
                raise Unsolved(f"Solving {variant.id} failed a short while ago.")
            self._rests_until[variant] = time.monotonic() + _REST_AFTER_FAILURE
            log.info("Solving %s for the computer players, hints and reviews.", variant.id)
            table = await _solve_apart(variant)
            await asyncio.to_thread(_write, path, variant, table)
        return await asyncio.to_thread(Strategy, variant, np.frombuffer(table, "<f4"))


def _checksum(variant: Variant, table: bytes) -> bytes:
    """Covers the rules too, so that an outdated table fails like a damaged one."""
    checksum = hashlib.sha256(f"{_LAYOUT} {variant!r}".encode())
    checksum.update(table)
    return checksum.digest()


def _read(path: Path, variant: Variant) -> bytes | None:
    with suppress(OSError), path.open("rb") as file:
        checksum, table = file.read(_CHECKSUM_SIZE), file.read()
        if checksum == _checksum(variant, table):
            return table
    return None


def _write(path: Path, variant: Variant, table: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_checksum(variant, table) + table)
    except OSError as error:
        log.warning("Cannot keep %s (%s), so it is solved at each start.", path, error.strerror)


async def _solve_apart(variant: Variant) -> bytes:
    """A new interpreter shares no lock with the bot, and ends on a broken pipe if the bot dies."""
    try:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot.strategy", variant.id),
            cwd=Path(__file__).parents[2],  # `-m` looks here first, not for the host's own bot.py
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
    except OSError as error:
        raise Unsolved(f"Cannot start the solver for {variant.id}: {error}") from error
    try:
        table, complaint = await process.communicate()
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode:
        last_line = complaint.decode(errors="replace").strip().rpartition("\n")[2]
        raise Unsolved(f"Solving {variant.id} failed with code {process.returncode}. {last_line}")
    return table
