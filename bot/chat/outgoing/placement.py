"""Where a board stands in its channel: whether chat has buried it, or a bot keeps deleting it."""

from collections import Counter

import discord

from bot.tables.table import Table

BURIED_UNDER = 6
OLD = 50 * 60
"""Seconds. Discord rations edits to messages older than an hour."""
REPOSTS = 3
"""Between two moves. More would be a fight with a bot that cleans the channel."""


class Placement:
    """Everything here is by game, and goes when the game closes."""

    def __init__(self) -> None:
        self.chatter: Counter[int] = Counter()
        """The messages since the last new board."""
        self._reposts: dict[int, tuple[float, int]] = {}

    def should_move(self, table: Table, wall: float) -> bool:
        if table.board_id is None:
            return False
        age = wall - discord.utils.snowflake_time(table.board_id).timestamp()
        return self.chatter[table.id] >= BURIED_UNDER or age >= OLD

    def may_repost(self, table: Table) -> bool:
        since, reposts = self._reposts.get(table.id, (0, 0))
        reposts = reposts + 1 if since == table.clock.active_at else 1
        self._reposts[table.id] = (table.clock.active_at, reposts)
        return reposts <= REPOSTS

    def forget(self, game_id: int) -> None:
        self.chatter.pop(game_id, None)
        self._reposts.pop(game_id, None)
