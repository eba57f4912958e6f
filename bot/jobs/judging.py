"""Working out what each person's choices cost, once a game is finished."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

from bot.jobs.queue import Later
from bot.rules import Variant
from bot.rules.house import is_house
from bot.sessions.tables import Tables
from bot.storage.skills import Skills
from bot.strategy import Player
from bot.strategy.apart import Unsolved
from bot.strategy.cache import StrategyCache
from bot.strategy.review import reviewed
from bot.tables.jobs import Judge


@dataclass(frozen=True)
class Judging:
    tables: Tables
    skills: Skills
    strategies: StrategyCache
    _one_at_a_time: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def judge(self, job: Judge) -> Later | None:
        """A game of several is judged again once the chances to win are there to find gambles."""
        async with self._one_at_a_time:
            table = await self.tables.get(job.game_id)
            game, variant = table.game, table.variant
            if game is None:
                return None
            if (strategy := await self._player(variant)) is None:
                return Later()
            # The chances of house rules may not stay on disk, so no game waits for them.
            waits = len(table.seats) > 1 and not variant.large and not is_house(variant)
            find = self.strategies.request_contest if waits else self.strategies.ready_contest
            contest = find(variant)
            final = contest is not None or not waits
            if final or not await self.skills.noted(table.id):
                reviews = await asyncio.to_thread(
                    lambda: {seat: reviewed(strategy, contest, game, seat) for seat in table.people}
                )
                losses = {seat: each.wasted for seat, each in reviews.items() if each.decisions}
                await self.skills.note(table, losses, final=final)
            return None if final else Later()

    async def _player(self, variant: Variant) -> Player | None:
        """The released variants are loaded at the start, and house rules on demand."""
        with suppress(Unsolved):
            return (
                await self.strategies.get(variant)
                if is_house(variant)
                else self.strategies.ready(variant)
            )
        return None
