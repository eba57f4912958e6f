"""Champion: what its tables cost, and how often it beats Perfect.

Arguments pick parts and variants: `python -m benchmarks.champion builds duels yams`.
"""

import asyncio
import multiprocessing
import os
import resource
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from statistics import mean, stdev

import numpy as np

from benchmarks import SOLVED, STRATEGIES, header, line, percentile
from bot.rules import VARIANTS, Scorecard
from bot.rules.computers import Level
from bot.rules.dice import Luck
from bot.rules.game import Game, positions
from bot.strategy import Contest, solve_contest
from bot.strategy.cache import StrategyCache
from bot.strategy.choices import Keep, Score
from bot.strategy.contest import MERIT, CardState, champion_choice
from bot.strategy.endings import Places
from bot.strategy.files import blank, contest_size, solve_contest_into
from bot.strategy.opponents import play_turn
from bot.strategy.outcomes import best_of, ending_chances, numbered
from bot.strategy.states import States
from bot.strategy.totals import Forecast, win_share

STANDARD_ERROR = 0.0005


def build(variant_id: str) -> tuple[float, float, float]:
    """Leaves the tables in the cache, for the other parts."""
    path = STRATEGIES / f"{variant_id}.contest"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    variant = VARIANTS[variant_id]
    with path.open("x+b") as file:
        blank(file, contest_size(asyncio.run(StrategyCache(STRATEGIES).get(variant))))
        solve_contest_into(file, variant, path.with_suffix(".table"))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    return time.process_time(), path.stat().st_size / 1e6, peak / 1e6


def mapped(variant_id: str) -> Contest:
    return asyncio.run(StrategyCache(STRATEGIES).get_contest(VARIANTS[variant_id]))


def play(contest: Contest, number: int, turn_times: list[float]) -> float:
    """Champion's part of the win in one real game against Perfect."""
    seat = number % 2
    game = Game.begin(contest.variant, 2, Luck(bytes(32), str(number)))
    spent = 0.0
    while not game.over:
        if game.seat != seat:
            game = play_turn(contest.endings.strategy, game, Level.PERFECT)
            continue
        start = time.process_time()
        move = champion_choice(
            contest, game.card, [game.cards[1 - seat]], game.dice, game.rolls_left
        )
        spent += time.process_time() - start
        match move:
            case Keep(faces):
                game = game.hold(positions(game.dice, faces, game.held)).roll()
            case Score(row):
                game = game.score(row)
                turn_times.append(spent)
                spent = 0.0
    return (seat in game.winners) / len(game.winners)


def summed_shares(contest: Contest, seats: int, seat: int, games: int, seed: int) -> np.ndarray:
    """Champion's win share in each of some games, with the luck of the dice taken out.

    The shown chance starts at an even share and ends on the result. Each turn adds what it changes
    on average, over all its endings, instead of what it did change. The sum keeps the result's
    mean whatever errors the tables have, since every seat's turns are counted.
    """
    random = np.random.default_rng([seats, seat, seed])
    empty = contest.position(Scorecard(contest.variant))
    tables = [[empty] * seats for _ in range(games)]
    forecasts = [[contest.forecast(empty)] * seats for _ in range(games)]
    shares = np.full(games, 1 / seats)
    for left in reversed(range(empty.open_rows)):
        spread = contest.tables.spread[left]
        for mover in range(seats):
            states = States(*np.array([table[mover].state for table in tables]).T)
            steps = contest.endings.steps(states)
            values = steps.expected.astype(float)
            if mover == seat:
                for game, table in enumerate(tables):
                    rivals = (*table[:seat], *table[seat + 1 :])
                    values[:, game] = contest.turn_in(table[seat], rivals).endings[:, MERIT]
            numbered(values)
            hands = [
                best_of(values[:, game], contest.endings.choices(filled))
                for game, filled in enumerate(states.filled.tolist())
            ]
            chances = ending_chances(np.column_stack(hands), len(values))
            for game, (table, known) in enumerate(zip(tables, forecasts, strict=True)):
                ends = np.flatnonzero(chances[:, game])
                odds, total = chances[ends, game], table[mover].total
                after = Places(steps.after.line[ends, game], total + steps.after.centre[ends, game])
                before = share_of(known, seat)
                totals = np.append(spread.span(after), spread.span(after)[-1] + 1)
                at_least = odds @ spread.read(after, totals)
                known[mover] = Forecast(int(totals[0]), 1 - at_least)
                shares[game] += share_of(known, seat) - before
                end = ends[min(odds.cumsum().searchsorted(random.random()), len(ends) - 1)]
                state = tuple(int(part[end, game]) for part in steps.states)
                table[mover] = CardState(state, left, total + int(steps.gain[end, game]))
                # Read as above: `Contest.forecast` smooths the curve, which would bias the sum.
                drawn = spread.read(Places(*(part[ends == end] for part in after)), totals)
                known[mover] = Forecast(int(totals[0]), 1 - drawn[0].astype(float))
    return shares


def share_of(forecasts: list[Forecast], seat: int) -> float:
    own, rivals = forecasts[seat], forecasts[:seat] + forecasts[seat + 1 :]
    totals = own.first + np.arange(len(own.below) - 1)
    return float(np.diff(own.below) @ win_share(rivals, totals))


def win_shares(contest: Contest, seats: int, error: float) -> list[float]:
    """Games from every seat in turn, until the standard error is small enough."""
    shares: list[float] = []
    while len(shares) < 400 or stdev(shares) > error * len(shares) ** 0.5:
        for seat in range(seats):
            shares.extend(summed_shares(contest, seats, seat, 50, len(shares)).tolist())
    return shares


def percent(shares: list[float]) -> str:
    return f"{100 * mean(shares):.2f} ± {100 * stdev(shares) / len(shares) ** 0.5:.2f}"


def on_one_thread(work: Callable[[str], Sequence[float]], variant_id: str) -> Sequence[float]:
    """In a fresh process, which is set up like the bot's."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, variant_id).result()


def builds(variants: list[str]) -> None:
    header("Variant", "Build CPU", "On disk", "Peak memory")
    for key in variants:
        seconds, disk, memory = on_one_thread(build, key)
        line(key, f"{seconds:.0f} s", f"{disk:.0f} MB", f"{memory:.0f} MB")


def turn_times(variant_id: str) -> list[float]:
    contest, times = mapped(variant_id), []
    for number in range(100):
        play(contest, number, times)
    return times


def turns(variants: list[str]) -> None:
    header("Variant", "A turn, median", "p99")
    for key in variants:
        times = on_one_thread(turn_times, key)
        line(key, *(f"{percentile(times, share) * 1000:.2f} ms" for share in (0.5, 0.99)))


def duels(variants: list[str]) -> None:
    header("Variant", "Games", "Champion wins, %")
    for key in variants:
        shares = win_shares(mapped(key), 2, STANDARD_ERROR)
        line(key, len(shares), percent(shares))


def crowds(_: list[str]) -> None:
    header("Seats", "Games", "Even share, %", "Champion wins, %")
    for seats in (3, 4, 5):
        shares = win_shares(mapped("yahtzee"), seats, 3 * STANDARD_ERROR)
        line(seats, len(shares), f"{100 / seats:.2f}", percent(shares))


def counted(_: list[str]) -> None:
    """Counting needs many games, so it gets a card of two rows."""
    classic = VARIANTS["yahtzee"]
    short = replace(classic, rows=(classic.row("four_of_a_kind"), classic.row("chance")))
    contest = solve_contest(short)
    header("Method", "Games", "Champion wins, %")
    summed = win_shares(contest, 2, 2 * STANDARD_ERROR)
    line("summed", len(summed), percent(summed))
    wins = [play(contest, number, []) for number in range(10_000)]
    line("counted", len(wins), percent(wins))


def main() -> None:
    parts = {part.__name__: part for part in (builds, turns, duels, crowds, counted)}
    variants = [key for key in sys.argv[1:] if key in SOLVED] or list(SOLVED)
    for name in [name for name in sys.argv[1:] if name in parts] or parts:
        parts[name](variants)


if __name__ == "__main__":
    main()
