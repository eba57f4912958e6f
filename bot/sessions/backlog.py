"""Long work on past games: deletions, and ratings to rebuild. A stop only interrupts it."""

import asyncio
from dataclasses import dataclass, field

from bot.storage.people import People
from bot.storage.ratings import Ratings


@dataclass
class Backlog:
    people: People
    ratings: Ratings
    _working: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def clear(self) -> None:
        """Deletions come first, since a rebuild would write the old ids back."""
        async with self._working:
            while await self.people.continue_erasure() or await self.ratings.rebuild_one():
                pass
