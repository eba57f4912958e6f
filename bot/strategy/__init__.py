"""Optimal play: the solver, and the opponents, hints and reviews that are built on it."""

from bot.strategy.contest import Contest, solve_contest
from bot.strategy.solver import Strategy, solve

__all__ = ["Contest", "Strategy", "solve", "solve_contest"]
