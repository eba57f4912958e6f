"""Exact backward induction over scorecard states, and the advice that follows from it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bot.errors import Invalid, Refused
from bot.rules import Illegal, Scorecard, Variant
from bot.rules.dice import ROLLS, Dice
from bot.strategy.lattice import (
    FIRST_HAND,
    KEEP_INDEX,
    Values,
    before_roll,
    best_keep,
    keeps_allowed,
)
from bot.strategy.states import Model, States

# States solved side by side: enough to hide NumPy's cost per call, few enough to stay in cache.
_BATCH = 256


class Turn(NamedTuple):
    """The points still to come, for every choice in one turn of one card."""

    rows: Values
    """By row and hand."""
    keeps: list[Values]
    """By rolls left and keep. With none left, only the whole hands count."""


class Strategy:
    """The play that has the highest expected score. Get one from `solve`."""

    def __init__(self, variant: Variant, table: Values) -> None:
        self.variant = variant
        self.model = Model(variant)
        self.table = table.reshape(self.model.shape)
        self._turn_in = lru_cache(maxsize=64)(self._solve_turn)

    @property
    def expected_score(self) -> float:
        """The average final total from an empty card."""
        return self.expected_total(Scorecard(self.variant))

    def expected_total(self, card: Scorecard) -> float:
        """The average final total of a card between two turns."""
        return card.total + float(self.table[self._state(card)])

    def keep_values(
        self, card: Scorecard, dice: Iterable[int], rolls_left: int
    ) -> dict[Dice, float]:
        """The expected final total for each keep, sorted. To keep all five is to throw nothing."""
        keeps = keeps_allowed(dice, rolls_left)
        values = turn_of(self, card).keeps[rolls_left]
        return {keep: card.total + float(values[KEEP_INDEX[keep]]) for keep in keeps}

    def _state(self, card: Scorecard) -> tuple[int, int, int]:
        if card.variant is not self.variant:
            raise Invalid(f"This strategy is for {self.variant.id}, not {card.variant.id}.")
        return self.model.state_of(card)

    def _solve_turn(self, state: tuple[int, int, int], foresight: float) -> Turn:
        model, states = self.model, States(*np.array(state)[:, None])
        rows = np.full(model.points.shape, -np.inf, np.float32)
        for at in _open_rows(model, states):
            rows[at] = model.row_values(self.table, states, at, foresight)[:, 0]
        if model.jokers:
            rows[:, model.jokers] = model.joker_values(self.table, states, foresight)[..., 0]
        hands = rows.max(axis=0)
        last = before_roll(hands)
        standing = np.concatenate([np.full(FIRST_HAND, -np.inf, np.float32), hands])
        first = before_roll(best_keep(last))
        first[FIRST_HAND:] = hands
        return Turn(rows, [standing, last, first])


def turn_of(strategy: Strategy, card: Scorecard, foresight: float = 1) -> Turn:
    """One turn of a card, as seen by a player who gives later rounds this much weight."""
    if card.full:
        raise Refused(Illegal.GAME_OVER)
    return strategy._turn_in(strategy._state(card), foresight)


def solve(variant: Variant) -> Strategy:
    """Compute the optimal strategy. This takes seconds; caching is the caller's job."""
    return Strategy(variant, solve_table(variant))


def solve_table(variant: Variant) -> Values:
    """The points still to come in every state, from the full card back to the empty one."""
    model = Model(variant)
    table = np.zeros(model.shape, np.float32)
    needed, hopeless = model.survey()
    rounds = np.bitwise_count(np.arange(model.shape[0]))
    for played in reversed(range(len(variant.rows))):
        cards = np.flatnonzero(rounds == played)
        card, flag, upper = np.nonzero(needed[cards])
        for start in range(0, len(card), _BATCH):
            part = slice(start, start + _BATCH)
            states = States(cards[card[part]], flag[part], upper[part])
            table[states] = _before_turn(model, table, states)
        table[cards] = np.where(hopeless[cards], table[cards, :, :1], table[cards])
    return table


def _before_turn(model: Model, table: Values, states: States) -> Values:
    first, *others = _open_rows(model, states)
    hands = model.row_values(table, states, first, 1)
    for at in others:
        np.maximum(hands, model.row_values(table, states, at, 1), out=hands)
    if model.jokers:
        hands[model.jokers] = model.joker_values(table, states, 1).max(axis=0)
    for _ in range(ROLLS - 1):
        hands = best_keep(before_roll(hands))
    nothing_kept: Values = before_roll(hands)[0]
    return nothing_kept


def _open_rows(model: Model, states: States) -> list[int]:
    """The rows that are open in at least one of the states."""
    filled = int(np.bitwise_and.reduce(states.filled))
    return [at for at in range(len(model.variant.rows)) if not filled >> at & 1]
