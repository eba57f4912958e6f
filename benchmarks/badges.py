"""How often each badge that a single game can earn is earned, in games against Champion."""

import asyncio
from collections import Counter
from dataclasses import replace
from datetime import date

from benchmarks import generated, header, line, preloaded
from bot import badges
from bot.rules.computers import Level
from bot.rules.dice import Luck
from bot.rules.game import Game
from bot.rules.variants import DEFAULT_VARIANT
from bot.strategy.opponents import play_alone, play_turn
from bot.strategy.review import review
from bot.tables.days import Day
from bot.tables.table import Seat

GAMES = 1000
LEVELS = (Level.EASY, Level.MEDIUM, Level.PERFECT)


def main() -> None:
    strategies = preloaded()
    strategy = strategies.ready(DEFAULT_VARIANT)
    contest = asyncio.run(strategies.get_contest(DEFAULT_VARIANT))
    earned = {level: Counter[str]() for level in LEVELS}
    for number in range(GAMES):
        luck = Luck(bytes(32), str(number))
        par = play_alone(strategy, luck, Level.PERFECT).card.total
        day = Day(1, DEFAULT_VARIANT, luck, date.min, par, 0, 1)
        for level, count in earned.items():
            game = Game.begin(DEFAULT_VARIANT, 2, luck)
            while not game.over:
                game = play_turn(strategy, game, Level.CHAMPION if game.seat else level, contest)
            seats = Seat(1), Seat(None, computer=Level.CHAMPION)
            table = replace(generated.table(number, 1, [1], game), seats=seats, event=day)
            found = review(strategy, game, 0, contest)
            count.update(badges.earned(badges.Played(table, game, 0, found, contest)))
    header("Badge", *(level.title() for level in LEVELS))
    for badge in badges.BADGES:
        if any(count[badge.id] for count in earned.values()):
            line(badge.name, *(f"{count[badge.id] / GAMES:.1%}" for count in earned.values()))


if __name__ == "__main__":
    main()
