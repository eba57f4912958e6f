"""The strategies and contests: computed once in a process of their own, then kept on disk."""

import asyncio
import logging
import os
import pickle
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

import numpy as np

from bot import files
from bot.errors import YahtzeeError
from bot.rules import VARIANTS, Variant
from bot.strategy.contest import Contest
from bot.strategy.files import map_contest, read_table, write_table
from bot.strategy.solver import Strategy

log = logging.getLogger(__name__)

_REST_AFTER_FAILURE, _LONGEST_REST = 600, 86_400
"""Seconds. A contest's rest doubles with each failed build, since one takes a minute of CPU."""
_LARGEST_CONTEST = 90_000_000


class Unsolved(YahtzeeError):
    """The solver's process failed. It is not started again for some minutes."""


class StrategyCache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._ready: dict[Variant, Strategy] = {}
        self._rests_until: dict[Variant, float] = {}
        self._one_at_a_time = asyncio.Lock()
        self._contests: dict[Variant, Contest] = {}
        self._contest_rests_until: dict[Variant, float] = {}
        self._failures: Counter[Variant] = Counter()
        self._one_contest_at_a_time = asyncio.Lock()
        self._requested: dict[Variant, None] = {}
        self._on_request: Callable[[], object] | None = None

    def ready(self, variant: Variant) -> Strategy | None:
        """The strategy, if it can be had without waiting."""
        return self._ready.get(variant)

    async def get(self, variant: Variant) -> Strategy:
        if variant not in self._ready:
            async with self._one_at_a_time:
                if variant not in self._ready:
                    strategy = await self._fetch(variant)
                    # Both at once, or the first advice after a restart would lack its chances.
                    path = self._contest_path(variant)
                    if contest := await asyncio.to_thread(map_contest, path, strategy):
                        self._contests[variant] = contest
                    self._ready[variant] = strategy
        return self._ready[variant]

    def ready_contest(self, variant: Variant) -> Contest | None:
        """The contest, if it can be had without waiting."""
        return self._contests.get(variant)

    def request_contest(self, variant: Variant) -> Contest | None:
        """Like `ready_contest`, but a missing one is built in the background, in a minute or so."""
        contest = self.ready_contest(variant)
        if contest is None and not self._contest_rests(variant):
            self._requested[variant] = None
            if on_request := self._on_request:
                on_request()
        return contest

    async def get_contest(self, variant: Variant) -> Contest:
        if variant not in self._contests:
            async with self._one_contest_at_a_time:
                if self._contest_rests(variant):
                    raise Unsolved(f"The chances for {variant.id} failed a short while ago.")
                try:
                    if variant not in self._contests:
                        self._contests[variant] = await self._fetch_contest(variant)
                except Unsolved as error:
                    rest = min(_REST_AFTER_FAILURE << self._failures[variant], _LONGEST_REST)
                    self._contest_rests_until[variant] = time.monotonic() + rest
                    if not isinstance(error.__cause__, OSError):  # finding no room costs no CPU
                        self._failures[variant] += 1
                    raise
        return self._contests[variant]

    async def preload(self) -> None:
        """Make every variant ready before somebody asks for it."""
        try:
            for variant in VARIANTS.values():
                await self.get(variant)
        except Unsolved as error:
            log.warning("%s", error)

    @asynccontextmanager
    async def preloading(self) -> AsyncIterator[None]:
        """Preload in the background, then build what is requested, until the block is left."""
        task = asyncio.create_task(self._work())
        try:
            yield
        finally:
            task.cancel()
            await asyncio.wait((task,))

    async def _work(self) -> None:
        await self.preload()
        requested = asyncio.Event()
        self._on_request = partial(asyncio.get_running_loop().call_soon_threadsafe, requested.set)
        try:
            while True:
                requested.clear()
                for variant in list(self._requested):
                    try:
                        await self.get_contest(variant)
                    except Unsolved as error:
                        log.warning("Champion plays as Perfect for now. %s", error)
                    self._requested.pop(variant, None)
                await requested.wait()
        finally:
            self._on_request = None

    def _contest_rests(self, variant: Variant) -> bool:
        return time.monotonic() < self._contest_rests_until.get(variant, 0)

    def _contest_path(self, variant: Variant) -> Path:
        return self._folder / f"{variant.id}.contest"

    async def _fetch_contest(self, variant: Variant) -> Contest:
        strategy = await self.get(variant)
        path = self._contest_path(variant)
        contest = self.ready_contest(variant) or await asyncio.to_thread(
            map_contest, path, strategy
        )
        if contest is None:
            await _build_contest(path, variant)
            contest = await asyncio.to_thread(map_contest, path, strategy)
        if contest is None:
            raise Unsolved(f"Cannot read {path}, which was just written.")
        return contest

    async def _fetch(self, variant: Variant) -> Strategy:
        path = self._folder / f"{variant.id}.table"
        table = await asyncio.to_thread(read_table, path, variant)
        if table is None:
            if time.monotonic() < self._rests_until.get(variant, 0):
                raise Unsolved(f"Solving {variant.id} failed a short while ago.")
            self._rests_until[variant] = time.monotonic() + _REST_AFTER_FAILURE
            log.info("Solving %s for the computer players, hints and reviews.", variant.id)
            table = await _solve_apart(variant)
            await asyncio.to_thread(write_table, path, variant, table)
        return await asyncio.to_thread(Strategy, variant, np.frombuffer(table, "<f4"))


async def _build_contest(path: Path, variant: Variant) -> None:
    try:
        await asyncio.to_thread(_make_way, path)
        with (
            files.whole(path, _LARGEST_CONTEST, files.SPARE) as partial,
            partial.open("wb") as file,
        ):
            log.info("Working out the chances to win in %s, for Champion and reviews.", variant.id)
            await _solve_apart(variant, contest_file=file)
    except OSError as error:
        raise Unsolved(f"Cannot keep {path} ({error.strerror}).") from error


def _make_way(path: Path) -> None:
    """A file that is there is damaged or outdated, and only takes up room."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)


async def _solve_apart(variant: Variant, contest_file: BinaryIO | None = None) -> bytes:
    """Return a strategy's table, or write a contest to a file, which spares the bot's memory.

    A new interpreter shares no lock with the bot, and ends with its one job if the bot dies.
    """
    try:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot.strategy", "contest" if contest_file else "strategy"),
            cwd=Path(__file__).parents[2],  # `-m` looks here first, not for the host's own bot.py
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # more would only spin
            stdin=asyncio.subprocess.PIPE,
            stdout=contest_file or asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
    except OSError as error:
        raise Unsolved(f"Cannot start the solver for {variant.id}: {error}") from error
    try:
        table, complaint = await process.communicate(pickle.dumps(variant))
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode:
        last_line = complaint.decode(errors="replace").strip().rpartition("\n")[2]
        raise Unsolved(f"Solving {variant.id} failed with code {process.returncode}. {last_line}")
    return table
