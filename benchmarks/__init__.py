"""Benchmarks. Each prints a Markdown table for docs/benchmarks.md."""

import asyncio
from collections.abc import Iterable
from pathlib import Path

from bot.rules import VARIANTS
from bot.strategy.cache import StrategyCache

STRATEGIES = Path(__file__).parents[1] / ".pytest_cache" / "d" / "strategies"
PEER_RULES = {
    "yahtzee": "american+no-bonus",
    "joker": "american+forced-joker",
    "yatzy": "yatzy-scandinavian",
}
"""What the `yatzy-solver` package calls the variants that it shares with us."""
SOLVED = {key: variant for key, variant in VARIANTS.items() if not variant.large}


def preloaded() -> StrategyCache:
    strategies = StrategyCache(STRATEGIES)
    asyncio.run(strategies.preload())
    return strategies


def header(*titles: str) -> None:
    print()
    line(*titles)
    line(*("---" for _ in titles))


def line(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def percentile(values: Iterable[float], share: float) -> float:
    ordered = sorted(values)
    return ordered[min(int(share * len(ordered)), len(ordered) - 1)]
