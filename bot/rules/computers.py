"""The levels at which a computer can take a seat."""

from enum import StrEnum, auto


class Level(StrEnum):
    EASY = auto()
    MEDIUM = auto()
    PERFECT = auto()
    CHAMPION = auto()
