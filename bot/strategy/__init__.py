"""The exact solver, the learned player, and the opponents, hints and reviews built on them."""

from bot.strategy.contest import Contest, solve_contest
from bot.strategy.learned.player import trained
from bot.strategy.learned.training import learn
from bot.strategy.player import Player
from bot.strategy.solver import Strategy, solve

__all__ = ["Contest", "Player", "Strategy", "learn", "solve", "solve_contest", "trained"]
