"""Judging stored games in the background, a few at a time, so that no click notices."""

from dataclasses import dataclass

from bot.errors import Refused
from bot.rules import VARIANTS
from bot.sessions.tables import Tables
from bot.storage.skills import Skills
from bot.strategy.cache import StrategyCache

GAMES_AT_A_TIME = 10


@dataclass(frozen=True)
class SkillBacklog:
    skills: Skills
    tables: Tables
    strategies: StrategyCache

    async def continue_judging(self) -> None:
        solved = [key for key, variant in VARIANTS.items() if self.strategies.ready(variant)]
        wanting = await self.skills.short_of_chances()
        contested = [key for key in wanting if self.strategies.request_contest(VARIANTS[key])]
        for game_id in await self.skills.waiting(solved, contested, GAMES_AT_A_TIME):
            try:
                table = await self.tables.judge.judge(await self.tables.get(game_id))
            except Refused:  # its log is damaged
                table = None
            await (
                self.skills.note(table) if table and table.game else self.skills.give_up(game_id)
            )
