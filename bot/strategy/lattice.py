"""The 462 ways to keep dice, and how values pass between them within a turn.

Arrays have a line per keep or roll, and a column per scorecard state.
"""

from collections.abc import Iterable
from itertools import combinations, combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.errors import Invalid
from bot.rules.dice import DICE, FACES, ROLLS, Dice, checked

Values = NDArray[np.float32]
Floats = NDArray[np.floating[Any]]
"""Of either width: tables are narrow, but a chance with its tie-break needs 64 bits."""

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
# The same, but a face leads back only once. Its repeats point just past the keeps.
_ONE_FACE_LESS = [
    np.where(np.diff(fewer, axis=0, prepend=-1) == 0, len(KEEPS), fewer) for fewer in _ONE_LESS[1:]
]


def keeps_of(dice: Dice) -> list[Dice]:
    """Every different keep that these dice allow, sorted, from all five down to none."""
    hand = sorted(dice)
    sizes = range(DICE, -1, -1)
    return list(dict.fromkeys(keep for size in sizes for keep in combinations(hand, size)))


def keeps_allowed(dice: Iterable[int], rolls_left: int) -> list[Dice]:
    """The same for a caller's arguments, which are checked. With no roll left, all five stay."""
    if rolls_left not in range(ROLLS):
        raise Invalid(f"rolls_left is 0 to {ROLLS - 1}, not {rolls_left!r}.")
    keeps = keeps_of(checked(dice))
    return keeps if rolls_left else keeps[:1]


def before_roll(hands: Floats) -> Floats:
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


def after_roll(keeps: Floats) -> Floats:
    """The chance of each hand after the throw, from the chance of each keep before it."""
    chances = np.zeros((len(KEEPS) + 1, *keeps.shape[1:]), np.float32)
    chances[:-1] = keeps
    for span, fewer in zip(_SPANS[1:], _ONE_FACE_LESS, strict=True):
        chances[span] += chances.take(fewer, axis=0).sum(axis=0) / len(FACES)
    return chances[FIRST_HAND:-1]


def best_keep(keeps: Floats) -> Floats:
    """What each hand is worth to a player who keeps its best part."""
    best = keeps.copy()
    for size in range(1, DICE + 1):
        level = best[_SPANS[size]]
        np.maximum(level, best.take(_ONE_LESS[size], axis=0).max(axis=0), out=level)
    return best[FIRST_HAND:]
