"""The clock that deadlines are set by. It stands still while the bot is down."""

from collections.abc import Callable
from datetime import datetime

from bot.storage.facts import Facts
from bot.tables.now import Now

BEAT = 15
"""Seconds between two heartbeats."""
SILENCE = 3 * BEAT
"""Without a heartbeat for this long, the bot counts as down: asleep, say, or out of disk."""


class Clock:
    """Wall time less all downtime. One stored sum moves every deadline, however many there are."""

    def __init__(self, facts: Facts, wall: Callable[[], datetime]) -> None:
        self.wall = wall
        self._facts = facts
        self._alive_at = 0.0
        self._downtime = 0.0
        self._stopped = True

    async def load(self) -> None:
        stored = await self._facts.load()
        self._alive_at = stored.get("alive_at", self.wall().timestamp())
        self._downtime = stored.get("downtime", 0)

    def now(self) -> Now:
        wall, latest = self.wall().timestamp(), self._alive_at + (0 if self._stopped else SILENCE)
        return Now(min(wall, latest) - self._downtime, wall)

    def stop(self) -> None:
        """Count everything from the last heartbeat to the next as downtime."""
        self._stopped = True

    async def beat(self) -> None:
        """Record that players can play."""
        now = self.wall().timestamp()
        gap = now - self._alive_at
        # After a sleep, the timer makes up for every lost beat.
        if 0 <= gap < 1 and not self._stopped:
            return
        downtime = self._downtime + (max(gap, 0) if self._stopped or gap > SILENCE else 0)
        await self._facts.save(alive_at=now, downtime=downtime)
        self._alive_at, self._downtime, self._stopped = now, downtime, False
