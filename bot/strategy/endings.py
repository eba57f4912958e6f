"""The ways in which a turn can end, and the states that they lead to.

Arrays have a line per ending and a column per state, like those of the lattice.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rules.dice import Dice
from bot.strategy.lattice import FIVE, Floats, Ints
from bot.strategy.method_cache import remembered
from bot.strategy.solver import Strategy
from bot.strategy.states import States

FORBIDDEN = -1e6
"""The value of an ending that is not allowed. `outcomes.numbered` would turn infinity to NaN."""


class Places(NamedTuple):
    """Where the curves of some states are kept, and where their zero lies."""

    line: Ints
    """The state's number among those with as many open rows."""
    centre: Ints
    """The expected points still to come, rounded."""


class Steps(NamedTuple):
    """What each ending does to each state. Where its row is not open, only `open` has a meaning.

    Only `benchmarks/champion.py` reads `states` and `gain`.
    """

    open: NDArray[np.bool_]
    states: States
    gain: Ints
    """The points that the ending earns, bonuses included."""
    after: Places
    """The places of the next states. Their centres include the gain."""
    expected: Floats
    """The expected points still to come, those of the ending included."""


class Endings:
    """An ending is a row, its points, and whether the dice could earn a further Yahtzee's bonus."""

    def __init__(self, strategy: Strategy) -> None:
        self.strategy = strategy
        self.variant = variant = strategy.variant
        self._model = model = strategy.model
        self._special = {FIVE.hands[hand] for hand in model.jokers}
        self._numbers: dict[tuple[str, int, bool], int] = {}
        endings: list[tuple[int, int, bool]] = []
        for at, row in enumerate(variant.rows):
            kinds = {(row.score(hand), hand in self._special) for hand in FIVE.hands}
            kinds |= {(row.score(hand, joker=variant.jokers), True) for hand in self._special}
            for points, special in sorted(kinds):
                self._numbers[row.id, points, special] = len(endings)
                endings.append((at, points, special))
        self.row, self.points, self._earns_extra = np.array(endings).T
        self._ordinary = np.array(
            [
                [self.number(row.id, row.score(hand), hand) for hand in FIVE.hands]
                for row in variant.rows
            ]
        )
        self._special_choices = remembered(self._find_special_choices, 1024)
        self._number_states()

    def number(self, row: str, points: int, dice: Dice) -> int:
        """The ending of a turn in which these dice earn these points."""
        return self._numbers[row, points, dice in self._special]

    def layer(self, open_rows: int) -> Iterator[States]:
        """The states with this many open rows in order of their lines, one card at a time."""
        needed, _ = self._model.survey()
        for filled in np.flatnonzero((self._open_rows == open_rows) & needed.any(axis=(1, 2))):
            flag, upper = np.nonzero(needed[filled])
            yield States(np.full(len(flag), filled), flag, upper)

    def places(self, states: States) -> Places:
        return Places(self._line(states), np.rint(self.strategy.table[states]).astype(np.intp))

    def steps(self, states: States) -> Steps:
        row, points = self.row[:, None], self.points[:, None]
        is_open = self._model.is_open(states.filled, row)
        after, gain = self._model.step(states, row, points)
        if self._special:
            gain += self.variant.joker_bonus * self._earns_extra[:, None] * states.flag
        later = self.strategy.table[after]
        return Steps(
            is_open,
            after,
            gain,
            Places(self._line(after), gain + np.rint(later).astype(np.intp)),
            np.where(is_open, gain + later, FORBIDDEN),
        )

    def choices(self, filled: int) -> Ints:
        """The endings open to each hand on one card, a column per hand. Some may be repeated."""
        choices = self._ordinary[self._model.is_open(filled, np.arange(len(self._ordinary)))]
        if self._special:
            choices[:, self._model.jokers] = self._special_choices(filled)
        return choices

    def _find_special_choices(self, filled: int) -> Ints:
        ids = {row.id for at, row in enumerate(self.variant.rows) if filled >> at & 1}
        columns, rows = [], len(self.variant.next_boxes(ids))
        for hand in (FIVE.hands[at] for at in self._model.jokers):
            options = self.variant.options(ids, hand)
            allowed = [self.number(row, points, hand) for row, points in options.items()]
            columns.append(allowed + allowed[:1] * (rows - len(allowed)))
        return np.array(columns).T

    def _line(self, states: States) -> Ints:
        first = self._first_line[states.filled, states.flag]
        line: Ints = first + self._rank[states.filled & self._upper_rows, states.upper]
        return line

    def _number_states(self) -> None:
        """Number the states within each count of open rows, as `_first_line` plus `_rank`.

        Those two arrays are much smaller than one with a number for every state. The rank of an
        upper total depends only on which upper rows are filled.
        """
        needed, hopeless = self._model.survey()
        rows = len(self.variant.rows)
        self._open_rows = rows - np.bitwise_count(np.arange(len(needed)))
        counts = needed.sum(axis=2)
        self._upper_rows = sum(row.upper << at for at, row in enumerate(self.variant.rows))
        possible = np.flatnonzero(counts[:, 0])
        kinds, first = np.unique(possible & self._upper_rows, return_index=True)
        ranks = needed[possible[first], 0].cumsum(axis=1) - 1
        self._rank = np.zeros((self._upper_rows + 1, needed.shape[2]), np.int16)
        self._rank[kinds] = np.where(hopeless[possible[first], 0], 0, ranks)
        self._first_line = np.zeros_like(counts)
        self.sizes: list[int] = []
        """The number of states, by open rows."""
        for open_rows in range(rows + 1):
            cards = self._open_rows == open_rows
            layer = counts[cards]
            self._first_line[cards] = layer.cumsum().reshape(layer.shape) - layer
            self.sizes.append(int(layer.sum()))
