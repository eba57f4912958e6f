"""Working out what each person's choices cost, once a game is finished."""

import asyncio
from dataclasses import dataclass, field

from bot.jobs.queue import Later
from bot.sessions.tables import Tables
from bot.storage.skills import Skills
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
            game, strategy = table.game, self.strategies.ready(table.variant)
            if game is None or strategy is None:
                return Later() if game else None
            alone = len(table.seats) == 1
            contest = None if alone else self.strategies.request_contest(table.variant)
            final = alone or contest is not None
            if final or not await self.skills.noted(table.id):
                reviews = await asyncio.to_thread(
                    lambda: {seat: reviewed(strategy, contest, game, seat) for seat in table.people}
                )
                losses = {seat: each.wasted for seat, each in reviews.items() if each.decisions}
                await self.skills.note(table, losses, final=final)
            return None if final else Later()
