"""Yahtzee, Yams and Yatzy on Discord."""

__version__ = "1.3.0"
