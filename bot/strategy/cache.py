"""The cache of each variant's player and contest, in memory and on disk."""

import asyncio
import logging
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from bot import files
from bot.rules import VARIANTS, Variant
from bot.rules.house import is_house
from bot.strategy import reasons, review
from bot.strategy.contest import Contest
from bot.strategy.files import blank, contest_size, map_contest, map_table, table_size
from bot.strategy.learned.player import trained
from bot.strategy.player import Player
from bot.strategy.process import Unsolved, solve_in_process
from bot.strategy.shelf import CONTEST, TABLE, Shelf
from bot.strategy.solver import Strategy

log = logging.getLogger(__name__)

MEMORY_BUDGET = 64_000_000
"""Bytes, mapped tables included, for house rules. The released variants stay loaded."""
_BESIDE_A_TABLE = 4_000_000
"""The bytes that a strategy takes besides its table: cached turns, and its contest's index."""
_FIRST_PAUSE, _LONGEST_PAUSE = 600, 86_400
"""Seconds before a failed solve is tried again: at first, and at most.

For a contest the pause doubles with each failure, since a build takes a minute of CPU.
"""


class StrategyCache:
    """Players and contests by rules. Equal house rules share an entry, whatever their names."""

    def __init__(self, folder: Path) -> None:
        self._shelf = Shelf(folder.absolute())  # the solver runs in another folder
        self._ready: dict[Variant, Player] = {}
        self._used: dict[Variant, float] = {}
        """The house rules in memory, with the time of their last use. The latest come last."""
        self._retry_at: dict[Variant, float] = {}
        self._loading, self._solving = asyncio.Lock(), asyncio.Lock()
        self._contests: dict[Variant, Contest] = {}
        self._contest_retry_at: dict[Variant, float] = {}
        self._failures: Counter[Variant] = Counter()
        self._one_contest_at_a_time = asyncio.Lock()
        self.requested: dict[Variant, None] = {}
        """The variants whose contests `builder.py` has yet to build, oldest first."""
        self.on_request: Callable[[], object] | None = None
        """Wakes the builder, while one runs. Any thread may call it."""

    def ready(self, variant: Variant) -> Player | None:
        """The player, if it can be had without waiting."""
        if self._used.pop(variant.untitled, None):
            self._used[variant.untitled] = time.time()
        return self._ready.get(variant.untitled)

    async def get(self, variant: Variant) -> Player:
        """The player: from memory, from disk, or solved now. Only solves wait for each other."""
        variant = variant.untitled
        if player := self.ready(variant) or await self._load(variant):
            return player
        async with self._solving:
            return await self._load(variant) or await self._solve(variant)

    def ready_contest(self, variant: Variant) -> Contest | None:
        """The contest, if it can be had without waiting."""
        return self._contests.get(variant.untitled)

    def request_contest(self, variant: Variant) -> Contest | None:
        """Like `ready_contest`, but a missing one is built in the background, in a minute or so.

        A large variant never has one.
        """
        contest, variant = self.ready_contest(variant), variant.untitled
        if contest is None and not variant.large and not self._contest_failed_lately(variant):
            self.requested[variant] = None
            if on_request := self.on_request:
                on_request()
        return contest

    async def get_contest(self, variant: Variant) -> Contest:
        variant = variant.untitled
        async with self._one_contest_at_a_time:
            if self._contest_failed_lately(variant):
                raise Unsolved(f"The chances for {variant.id} failed a short while ago.")
            try:
                return await self._fetch_contest(variant)
            except Unsolved as error:
                pause = min(_FIRST_PAUSE << self._failures[variant], _LONGEST_PAUSE)
                self._contest_retry_at[variant] = time.monotonic() + pause
                # A full disk is noticed before the build starts, so it does not lengthen the pause.
                if not isinstance(error.__cause__, OSError):
                    self._failures[variant] += 1
                raise

    async def preload(self) -> None:
        """Make every released variant ready before somebody asks for it."""
        for variant in VARIANTS.values():
            try:
                await self.get(variant)
            except Unsolved as error:
                log.warning("%s", error)

    def _contest_failed_lately(self, variant: Variant) -> bool:
        return time.monotonic() < self._contest_retry_at.get(variant, 0)

    async def _load(self, variant: Variant) -> Player | None:
        async with self._loading:
            if player := self.ready(variant):
                return player
            if variant.large:
                self._ready[variant] = await asyncio.to_thread(trained, variant)
                return self._ready[variant]
            strategy = await asyncio.to_thread(map_table, self._shelf.path(variant, TABLE), variant)
            return await self._open(strategy) if strategy else None

    async def _solve(self, variant: Variant) -> Player:
        if time.monotonic() < self._retry_at.get(variant, 0):
            raise Unsolved(f"Solving {variant.id} failed a short while ago.")
        self._retry_at[variant] = time.monotonic() + _FIRST_PAUSE
        log.info("Solving %s for the computer players, hints and reviews.", variant.id)
        path, size = self._shelf.path(variant, TABLE), table_size(variant)
        try:
            async with self._loading:
                await self._make_room(variant, TABLE, size)
            with files.whole(path, size, files.LEAST_SPARE) as partial, partial.open("r+b") as file:
                await asyncio.to_thread(blank, file, size)
                await solve_in_process(variant, file)
            strategy = await asyncio.to_thread(map_table, path, variant)
        except OSError as error:
            log.warning("Cannot keep %s (%s), so each start solves it.", path, error.strerror)
            strategy = await _solve_elsewhere(variant)
        if strategy is None:
            raise Unsolved(f"Cannot read the table of {variant.id}, which was just written.")
        del self._retry_at[variant]
        async with self._loading:
            return self.ready(variant) or await self._open(strategy)

    async def _open(self, strategy: Strategy) -> Strategy:
        variant = strategy.variant
        # Map the contest now too, or the first hint after a restart would lack the chances to win.
        contest = await asyncio.to_thread(map_contest, self._shelf.path(variant, CONTEST), strategy)
        used = self._used | {variant: time.time()} if is_house(variant) else {}
        await asyncio.to_thread(self._shelf.mark_used, used)
        self._keep(strategy, contest)
        return strategy

    def _keep(self, strategy: Strategy, contest: Contest | None) -> None:
        variant = strategy.variant
        self._ready[variant] = strategy
        if contest:
            self._contests[variant] = contest
        if is_house(variant):
            self._used.pop(variant, None)
            self._used[variant] = time.time()
        while len(self._used) > 1 and self._memory_taken() > MEMORY_BUDGET:
            least_used = next(iter(self._used))
            del self._used[least_used], self._ready[least_used]
            self._let_go(least_used)

    def _memory_taken(self) -> int:
        players = (self._ready[variant] for variant in self._used)
        return sum(each.nbytes + _BESIDE_A_TABLE for each in players if isinstance(each, Strategy))

    def _let_go(self, variant: Variant) -> None:
        """Drop a variant's contest, and clear the cached advice that would keep it in memory."""
        self._contests.pop(variant, None)
        reasons.reason.cache_clear()
        review.reviewed.cache_clear()

    async def _make_room(self, variant: Variant, kind: str, size: int) -> None:
        await asyncio.to_thread(self._shelf.mark_used, dict(self._used))
        gone = await asyncio.to_thread(self._shelf.make_room, variant, kind, size)
        for each in list(self._contests):
            if self._shelf.path(each, CONTEST) in gone:  # its room is not free while it is mapped
                self._let_go(each)

    async def _fetch_contest(self, variant: Variant) -> Contest:
        strategy, path = await self.get(variant), self._shelf.path(variant, CONTEST)
        if not isinstance(strategy, Strategy):
            raise Unsolved(f"{variant.id} is too large for chances to win.")
        contest = self.ready_contest(variant)
        contest = contest or await asyncio.to_thread(map_contest, path, strategy)
        if contest is None:
            await self._build_contest(path, strategy)
            contest = await asyncio.to_thread(map_contest, path, strategy)
        if contest is None:
            raise Unsolved(f"Cannot read {path}, which was just written.")
        self._keep(strategy, contest)
        return contest

    async def _build_contest(self, path: Path, strategy: Strategy) -> None:
        variant, size = strategy.variant, await asyncio.to_thread(contest_size, strategy)
        try:
            await self._make_room(variant, CONTEST, size)
            with files.whole(path, size, files.SPARE) as partial, partial.open("r+b") as file:
                log.info(
                    "Working out the chances to win in %s, for Champion and reviews.", variant.id
                )
                await asyncio.to_thread(blank, file, size)
                await solve_in_process(variant, file, self._shelf.path(variant, TABLE))
        except OSError as error:
            raise Unsolved(f"Cannot keep {path} ({error.strerror}).") from error


async def _solve_elsewhere(variant: Variant) -> Strategy | None:
    """Solve into a temporary file, which lasts for as long as it is mapped."""
    try:
        files.require_room(Path(tempfile.gettempdir()), table_size(variant) + files.LEAST_SPARE)
        with tempfile.TemporaryFile() as file:
            await asyncio.to_thread(blank, file, table_size(variant))
            await solve_in_process(variant, file)
            return await asyncio.to_thread(map_table, file, variant)
    except OSError as error:
        raise Unsolved(f"There is no room to solve {variant.id} ({error.strerror}).") from error
