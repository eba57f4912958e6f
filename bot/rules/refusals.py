"""The reasons for which the rules refuse a move."""

from enum import Enum, auto


class Illegal(Enum):
    UNKNOWN_ROW = auto()
    ROW_FILLED = auto()
    JOKER_GOES_ELSEWHERE = auto()
    NO_ROLLS_LEFT = auto()
    ALL_DICE_HELD = auto()
    ALREADY_OUT = auto()
    GAME_OVER = auto()
    OUT_OF_ORDER = auto()
