"""Yahtzee, Yams and Yatzy on Discord."""

__version__ = "1.2.0"
