"""The solver beside the `yatzy-solver` package: one thread each, each in a fresh process."""

import multiprocessing
import os
import random
import resource
import time
from concurrent.futures import ProcessPoolExecutor

import yatzy_solver

from benchmarks import PEER_RULES, SOLVED, header, line, percentile
from bot.rules import Scorecard, Variant, house_rules
from bot.rules.dice import FACES
from bot.strategy import solve

LARGEST = house_rules("yatzy", joker_bonus=100)
"""With 15 rows and a bonus for a further Yahtzee, house rules have about the most positions."""


def ours(variant: Variant) -> tuple[float, float, float, float]:
    pick = random.Random(1)
    start = time.process_time()
    strategy = solve(variant)
    seconds = time.process_time() - start
    advice = []
    for _ in range(1000):
        card = Scorecard(variant)
        for _ in range(pick.randrange(1, len(variant.rows))):
            dice = pick.choices(FACES, k=5)
            card = card.record(pick.choice(list(card.options(dice))), dice)
        start = time.perf_counter()
        strategy.keep_values(card, pick.choices(FACES, k=5), 2)
        advice.append(time.perf_counter() - start)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    return strategy.expected_score, seconds, megabytes, percentile(advice, 0.99)


def theirs(rules: str) -> float:
    start = time.process_time()
    yatzy_solver.Solver.build(yatzy_solver.Variant(rules))
    return time.process_time() - start


def main() -> None:
    os.environ.update(RAYON_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    header("Variant", "Expected", "CPU", "yatzy-solver", "Ratio", "Peak memory", "Advice, p99")
    with ProcessPoolExecutor(
        1, multiprocessing.get_context("spawn"), max_tasks_per_child=1
    ) as pool:
        for key, variant in (SOLVED | {"yatzy with jokers": LARGEST}).items():
            expected, seconds, megabytes, advice = pool.submit(ours, variant).result()
            peer = pool.submit(theirs, PEER_RULES[key]).result() if key in PEER_RULES else None
            beside = (f"{peer:.1f} s", f"{seconds / peer:.2f}") if peer else ("–", "–")
            line(
                key,
                f"{expected:.4f}",
                f"{seconds:.1f} s",
                *beside,
                f"{megabytes:.0f} MB",
                f"{advice * 1000:.2f} ms",
            )


if __name__ == "__main__":
    main()
