"""Each computer's average over seeded games, with its standard error."""

from statistics import mean, stdev

from benchmarks import header, line, preloaded
from bot.rules import VARIANTS
from bot.rules.computers import Level
from bot.rules.dice import Luck
from bot.strategy import Player
from bot.strategy.opponents import play_alone

GAMES = 10_000
LEVELS = (Level.EASY, Level.MEDIUM, Level.PERFECT)


def average(strategy: Player, level: Level) -> str:
    games = GAMES // 20 if strategy.variant.large else GAMES
    totals = [play_alone(strategy, Luck(bytes(32), str(n)), level).card.total for n in range(games)]
    return f"{mean(totals):.1f} ± {stdev(totals) / games**0.5:.1f}"


def main() -> None:
    strategies = preloaded()
    header("Variant", *LEVELS)
    for variant in VARIANTS.values():
        line(variant.id, *(average(strategies.ready(variant), level) for level in LEVELS))


if __name__ == "__main__":
    main()
