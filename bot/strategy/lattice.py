"""The 462 ways to keep dice, and how values pass between them within a turn.

Arrays have a line per keep or roll, and a column per scorecard state.
"""

from itertools import combinations, combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from bot.rules.dice import DICE, FACES, Dice

Values = NDArray[np.float32]

_BY_SIZE = [list(combinations_with_replacement(FACES, size)) for size in range(DICE + 1)]
KEEPS: list[Dice] = [keep for keeps in _BY_SIZE for keep in keeps]
HANDS: list[Dice] = _BY_SIZE[DICE]
"""The 252 sorted rolls. They are the last of the keeps: to keep all five is to stand."""
KEEP_INDEX = {keep: index for index, keep in enumerate(KEEPS)}
FIRST_HAND = len(KEEPS) - len(HANDS)

_SPANS = [slice(KEEP_INDEX[keeps[0]], KEEP_INDEX[keeps[-1]] + 1) for keeps in _BY_SIZE]
_ONE_MORE = [
    np.array([[KEEP_INDEX[tuple(sorted((*keep, face)))] for keep in keeps] for face in FACES])
    for keeps in _BY_SIZE[:DICE]
]
_ONE_LESS = [
    np.array([[KEEP_INDEX[keep[:at] + keep[at + 1 :]] for keep in keeps] for at in range(size)])
    for size, keeps in enumerate(_BY_SIZE)
]


def keeps_of(dice: Dice) -> list[Dice]:
    """Every different keep that these dice allow, sorted, from all five down to none."""
    hand = sorted(dice)
    sizes = range(DICE, -1, -1)
    return list(dict.fromkeys(keep for size in sizes for keep in combinations(hand, size)))


def before_roll(hands: Values) -> Values:
    """What each keep is worth, from what each hand is worth after the throw.

    Throwing one die at a time takes 1,260 additions where all at once would take 4,368.
    """
    keeps = np.empty((len(KEEPS), *hands.shape[1:]), hands.dtype)
    keeps[FIRST_HAND:] = hands
    for size in reversed(range(DICE)):
        level = keeps[_SPANS[size]]
        np.add.reduce(keeps.take(_ONE_MORE[size], axis=0), axis=0, out=level)
        level /= len(FACES)
    return keeps


def best_keep(keeps: Values) -> Values:
    """What each hand is worth to a player who keeps its best part."""
    best = keeps.copy()
    for size in range(1, DICE + 1):
        level = best[_SPANS[size]]
        np.maximum(level, best.take(_ONE_LESS[size], axis=0).max(axis=0), out=level)
    return best[FIRST_HAND:]
