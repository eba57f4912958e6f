"""The figures of explanations, against the same figures counted in simulated play.

With a number as its argument, it instead prints 100 explanations for a reader, drawn by that seed.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from statistics import fmean

from benchmarks import header, line, preloaded
from bot.chat.views import choices, why
from bot.locales import ENGLISH
from bot.rules import VARIANTS, Scorecard
from bot.rules.computers import Level
from bot.rules.dice import Dice, Luck
from bot.strategy import Player
from bot.strategy.choices import ranked
from bot.strategy.opponents import play_alone
from bot.strategy.reasons import Because, Reason, reason
from bot.strategy.review import Position, review
from tests.support.rollouts import OF_THIS_TURN, Rollouts

GAMES, OF_EACH_KIND, PLAYS = 20, 2, 1000
LAST_ROUNDS = 5
"""Of a large card. A figure from before those would take minutes to count."""
CHANCES = (Because.AIM, Because.RISK, Because.BONUS)

Explained = tuple[tuple[Scorecard, Dice, int], Reason]


def explained(strategy: Player) -> Iterator[Explained]:
    """Every decision in some games of Easy and Medium."""
    for number in range(GAMES):
        level = (Level.EASY, Level.MEDIUM)[number % 2]
        for step in review(
            strategy, play_alone(strategy, Luck(bytes(32), str(number)), level), 0
        ).decisions:
            card, _, dice, left = step.position
            if found := reason(strategy, card, dice, left, step.made):
                yield (card, dice, left), found


def checked(key: str) -> list[tuple[Because, bool, float, float]]:
    """For each figure: its kind, whether it is an estimate, its deviation, and its error."""
    strategy, by_kind = preloaded().ready(VARIANTS[key]), defaultdict(list)
    variant, rollouts, pick = strategy.variant, Rollouts(strategy), random.Random(1)
    for position, found in explained(strategy):
        estimate = variant.large and found.because not in OF_THIS_TURN
        if not estimate or len(position[0].entries) >= variant.rounds - LAST_ROUNDS:
            by_kind[found.because, estimate].append((position, found))
    return [
        (*kind, off, error)
        for kind, cases in by_kind.items()
        for case in pick.sample(cases, min(OF_EACH_KIND, len(cases)))
        for off, error in rollouts.deviations(*case, PLAYS)
        if error or abs(off) > 1e-3  # the others are certain, such as the points of a row
    ]


def main() -> None:
    preloaded()
    groups = defaultdict(list)
    with ProcessPoolExecutor(2) as pool:
        for figures in pool.map(checked, VARIANTS):
            for because, estimate, off, error in figures:
                groups["estimates" if estimate else because.name.lower()].append(
                    (off, error, because)
                )
    header("Reason", "Figures", "Deviation", "Expected from the dice", "Beyond 3 standard errors")
    for name, found in sorted(groups.items()):
        scale, unit = (100, "%") if found[0][2] in CHANCES else (1, " points")
        spreads = (sqrt(fmean(each[at] ** 2 for each in found)) for at in (0, 1))
        beyond = sum(abs(off) > 3 * error for off, error, _ in found)
        line(name, len(found), *(f"{scale * each:.2f}{unit}" for each in spreads), beyond)


def sample(seed: int) -> None:
    """Ten of each variant."""
    strategies, pick = preloaded(), random.Random(seed)
    for variant in VARIANTS.values():
        strategy = strategies.ready(variant)
        for (card, dice, left), found in pick.sample(list(explained(strategy)), 10):
            values = ranked(strategy, card, dice, left)
            position = Position(card, (), dice, left)
            better, worse = (choices.move(ENGLISH, position, move) for move in found[:2])
            gap = values[found.better] - values[found.worse]
            print(f"{variant.id}, upper totals {[each.upper for each in card.columns]}")
            print("Open:", *(box.id for box in card.next_boxes))
            print(f"Dice {dice}, {left} rolls left. {better} is worth {gap:.2f} more than {worse}.")
            print(why.sentence(ENGLISH, position, found), end="\n\n")


if __name__ == "__main__":
    sample(int(sys.argv[1])) if sys.argv[1:] else main()
