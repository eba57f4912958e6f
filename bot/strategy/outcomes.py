"""The lattice run forwards: how often a well played turn ends in each way.

Arrays have a line per ending, keep or roll, and a column per scorecard state.
"""

import numpy as np

from bot.rules.dice import ROLLS
from bot.strategy.lattice import FIVE, Floats, Ints

FIRST_ROLL = FIVE.before_roll(np.eye(len(FIVE.hands), dtype=np.float32))[0].copy()
"""The chance of each hand when all five dice are thrown."""


def best_of(endings: Floats, choices: Ints) -> Floats:
    """What each hand is worth to a player who takes the best of its choices."""
    hands: Floats = endings.take(choices[0], axis=0)
    for choice in choices[1:]:
        np.maximum(hands, endings.take(choice, axis=0), out=hands)
    return hands


def numbered(values: Floats) -> Floats:
    """Overwrite the last bits of finite values with their line, so a maximum tells where it was.

    A second array for the lines would make each comparison of the lattice three operations.
    """
    bits = values.view(f"i{values.itemsize}")
    bits &= ~_mask(len(values))
    bits |= np.arange(len(values), dtype=bits.dtype)[:, None]
    return values


def ending_chances(hands: Floats, endings: int) -> Floats:
    """The chance of each ending, from each hand's best among that many `numbered` endings."""
    best = [hands]
    for _ in range(ROLLS - 1):
        best.append(FIVE.best_keep(numbered(FIVE.before_roll(best[-1]))))
    chances: Floats = np.broadcast_to(FIRST_ROLL[:, None], hands.shape)
    for chosen in reversed(best[1:]):
        chances = FIVE.after_roll(_gather(chances, chosen, len(FIVE.keeps)))
    ended = _gather(chances, hands, endings)
    ended /= ended.sum(axis=0)
    return ended


def _gather(chances: Floats, chosen: Floats, lines: int) -> Floats:
    """Add the chance of each hand to the line that it has chosen."""
    columns = chosen.shape[1]
    line = chosen.view(f"i{chosen.itemsize}") & _mask(lines)
    cells = line * columns + np.arange(columns)
    sums = np.bincount(cells.ravel(), chances.ravel(), lines * columns)
    return np.asarray(sums, float).reshape(lines, columns)


def _mask(lines: int) -> int:
    return (1 << lines.bit_length()) - 1
