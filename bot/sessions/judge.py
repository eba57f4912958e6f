"""Working out what each person's choices cost: as a game ends, or later for those that wait."""

import asyncio
from dataclasses import dataclass, replace
from functools import lru_cache

from bot.rules.game import Game
from bot.strategy import Contest, Strategy
from bot.strategy.cache import StrategyCache
from bot.strategy.review import Review, review
from bot.tables.table import Judged, Table


@dataclass(frozen=True)
class Judge:
    strategies: StrategyCache

    async def judge(self, table: Table) -> Table:
        """The table with its losses, as far as the solver's tables are ready. It never waits."""
        strategy, game = self.strategies.ready(table.variant), table.game
        if strategy is None or game is None:
            return table
        contest = self.strategies.request_contest(table.variant) if len(table.seats) > 1 else None
        reviews = await asyncio.to_thread(
            lambda: {seat: reviewed(strategy, contest, game, seat) for seat in table.people}
        )
        judged = Judged.FOR_GOOD if contest or len(table.seats) == 1 else Judged.WITHOUT_CHANCES
        losses = {seat: round(found.wasted, 2) for seat, found in reviews.items()}
        return replace(table, losses=losses, judged=judged)


@lru_cache(maxsize=32)
def reviewed(strategy: Strategy, contest: Contest | None, game: Game, seat: int) -> Review:
    """Remembered, since stepping through a game asks for it at every click."""
    return review(strategy, game, seat, contest)
