"""A variant's declaration as arrays: all that the solver knows of the rules.

A state is what matters about a scorecard between turns: the filled rows as bits, a flag for a
further Yahtzee earning a bonus, and the upper total. That total is capped where the bonus
begins, because from there on each point adds the same.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rules import Scorecard, Variant
from bot.rules.variants import YAHTZEE
from bot.strategy.lattice import FIVE, Ints, Values
from bot.strategy.method_cache import remembered


class States(NamedTuple):
    filled: Ints
    flag: Ints
    upper: Ints

    @classmethod
    def one(cls, state: tuple[int, int, int]) -> "States":
        """A single state, as arrays of length 1."""
        return cls(*np.array(state)[:, None])


def shape_of(variant: Variant) -> tuple[int, int, int]:
    """The shape of an array with an entry for each state."""
    return 1 << len(variant.rows), 2 if variant.joker_bonus else 1, variant.bonus_from + 1


class Model:
    """What scoring a hand does to a state."""

    def __init__(self, variant: Variant, bonus_raise: float = 0) -> None:
        self.variant = variant
        self._cap = variant.bonus_from
        self.shape = shape_of(variant)
        self._bits = {row.id: 1 << at for at, row in enumerate(variant.rows)}
        boxes = variant.boxes.values()
        self._follows = np.array([self._bits.get(box.follows or "", 0) for box in boxes])
        self._feeds_upper = np.array([row.upper for row in variant.rows])
        self._sets_flag = np.array([row.id == YAHTZEE for row in variant.rows]) & (
            self.shape[1] > 1
        )
        self.points = np.array([[row.score(hand) for hand in FIVE.hands] for row in variant.rows])
        # A row pays few different amounts, so each is valued once and then dealt out to the hands.
        self._amounts = [np.unique(points, return_inverse=True) for points in self.points]
        totals = range(self._cap + self.points.max() + 1)
        self._bonus = np.array([variant.upper_bonus(total) for total in totals], np.float32)
        self._bonus[self._cap :] += bonus_raise
        self.extra = np.array([variant.extra_bonus(hand, has_yahtzee=True) for hand in FIVE.hands])
        # A further Yahtzee has rules of its own wherever it earns a bonus, as a joker or not.
        self.jokers: list[int] = np.flatnonzero(self.extra).tolist()
        """The hands of five alike, as indices, if a further Yahtzee earns a bonus."""
        self._joker_points = remembered(self._find_joker_points, 256)

    def state_of(self, card: Scorecard) -> tuple[int, int, int]:
        filled = sum(self._bits[entry.row] for entry in card.entries)
        flag = card.has_yahtzee and bool(self.variant.joker_bonus)
        return filled, int(flag), min(card.upper_total, self._cap)

    def is_open(self, filled: Ints | int, at: Ints | int) -> NDArray[np.bool_]:
        """Whether the row with this index is empty, and the card's order allows it."""
        follows = self._follows[at]
        return np.asarray(filled & (1 << at | follows) == follows)

    def survey(self) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """Two masks of states: those to solve, and those that can no longer reach the bonus.

        The latter are worth the same as with an upper total of 0, and are copied from there.
        """
        totals = np.arange(self._cap + 1)
        reachable = (totals == 0)[None, :]
        to_come = np.zeros(1, np.intp)
        for row, (amounts, _) in zip(self.variant.rows, self._amounts, strict=True):
            gains = amounts if row.upper else np.zeros(1, np.intp)
            steps = np.minimum(totals[:, None, None] + gains[:, None], self._cap) == totals
            reachable = np.concatenate([reachable, reachable @ steps.any(axis=1)])
            to_come = np.concatenate([to_come + gains.max(), to_come])
        cards = np.arange(self.shape[0])
        for bit, follows in zip(self._bits.values(), self._follows, strict=True):
            if follows:
                reachable[cards & (bit | follows) == bit] = False
        hopeless = totals < self._cap - to_come[:, None]
        hopeless[:, 0] = False
        reachable[hopeless] = False
        needed = np.repeat(reachable[:, None, :], self.shape[1], axis=1)
        needed[cards & self._bits.get(YAHTZEE, 0) == 0, 1:] = False
        return needed, np.broadcast_to(hopeless[:, None, :], self.shape)

    def step(self, states: States, at: Ints, points: Ints) -> tuple[States, Ints]:
        """The states after these points in these rows, and what that earns with the upper bonus."""
        total = states.upper + points * self._feeds_upper[at]
        flag = np.where(self._sets_flag[at], points > 0, states.flag)
        bonus = (self._bonus[total] - self._bonus[states.upper]).astype(np.intp)
        return States(states.filled | 1 << at, flag, np.minimum(total, self._cap)), points + bonus

    def row_values(self, table: Values, states: States, at: int, foresight: float) -> Values:
        """What each hand is worth in the row with this index: minus infinity where it may not go.

        `foresight` is the weight of all that comes later, beside the points at hand.
        """
        amounts, of_hand = self._amounts[at]
        values = self._worth(table, states, at, amounts[:, None], foresight)
        values[:, ~self.is_open(states.filled, at)] = -np.inf
        return values.take(of_hand, axis=0)

    def joker_values(self, table: Values, states: States, foresight: float) -> Values:
        """The same by row for the hands in `jokers`, whose rows and points depend on the card."""
        cards, of_state = np.unique(states.filled, return_inverse=True)
        points = np.stack([self._joker_points(card) for card in cards.tolist()], axis=-1)
        points = points.take(of_state, axis=-1)
        allowed = ~np.isnan(points)
        paid = np.where(allowed, points, 0).astype(np.intp)
        values = self._worth(table, states, np.arange(len(points))[:, None, None], paid, foresight)
        values += self.extra[self.jokers, None] * states.flag
        values[~allowed] = -np.inf
        return values

    def _worth(
        self, table: Values, states: States, at: int | Ints, points: Ints, foresight: float
    ) -> Values:
        """What these points are worth in one row, or in several along the first axis."""
        filled, flag, upper = states.filled | 1 << at, states.flag, states.upper
        if self._sets_flag[at].any():
            flag = np.where(self._sets_flag[at], points > 0, flag)
        later: Values
        if self._feeds_upper[at].any():
            total = upper + points * self._feeds_upper[at]
            later = table[filled, flag, np.minimum(total, self._cap)]
            later += self._bonus[total] - self._bonus[upper]
        else:
            later = table[filled, flag, upper]
        worth: Values = points.astype(np.float32) + later * np.float32(foresight)
        return worth

    def _find_joker_points(self, filled: int) -> Values:
        rows = {row for row, bit in self._bits.items() if filled & bit}
        options = [self.variant.options(rows, FIVE.hands[hand]) for hand in self.jokers]
        return np.array(
            [[points.get(row, np.nan) for points in options] for row in self._bits], np.float32
        )
