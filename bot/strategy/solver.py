"""Exact backward induction over scorecard states."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from bot.errors import Invalid
from bot.rules import Scorecard, Variant
from bot.rules.dice import ROLLS
from bot.strategy.lattice import FIVE, Floats, Ints, Values
from bot.strategy.method_cache import remembered
from bot.strategy.player import Player, Turn, check_card, check_turn
from bot.strategy.states import Model, States

# States solved side by side: enough to hide NumPy's cost per call, few enough to stay in cache.
_BATCH = 256
# Cards whose states are listed at once. A whole round's would take 20 MB.
_CARDS = 500
_RAISE = 1 / 16
"""The points added to the bonus in `solve_with_bonus`.

Less would be lost in rounding, and more would change the play.
"""
_CERTAIN = 255

Bytes = NDArray[np.uint8]


class Strategy(Player):
    """The play that has the highest expected score. Get one from `solve`."""

    error = 0

    def __init__(self, variant: Variant, table: Values, bonus_table: Bytes | None = None) -> None:
        self.variant = variant
        self.model = Model(variant)
        self.table = table.reshape(self.model.shape)
        self.bonus_table = None if bonus_table is None else bonus_table.reshape(self.model.shape)
        self._turn_in = remembered(self._solve_turn, 32)

    @property
    def nbytes(self) -> int:
        return sum(each.nbytes for each in (self.table, self.bonus_table) if each is not None)

    def expected_total(self, card: Scorecard, saved: int = 0) -> float:
        check_card(self.variant, card, saved)
        return card.total + float(self.table[self.model.state_of(card)])

    def turn(self, card: Scorecard, foresight: float = 1) -> Turn:
        check_turn(self.variant, card)
        return self._turn_in(self.model.state_of(card), foresight)

    def bonus_chances(self, card: Scorecard) -> tuple[float, Floats] | None:
        """The chance of the upper bonus: now, and after each hand in each row.

        Only the cache's strategies know it, since it doubles the work of solving.
        """
        if self.bonus_table is None:
            return None
        model, state = self.model, self.model.state_of(card)
        rows = np.arange(len(model.points))[:, None]
        after, _ = model.step(States.one(state), rows, model.points)
        return int(self.bonus_table[state]) / _CERTAIN, self.bonus_table[after] / _CERTAIN

    def _solve_turn(self, state: tuple[int, int, int], foresight: float) -> Turn:
        model, states = self.model, States.one(state)
        rows = np.full(model.points.shape, -np.inf, np.float32)
        for at in _open_rows(model, states):
            rows[at] = model.row_values(self.table, states, at, foresight)[:, 0]
        if model.jokers:
            rows[:, model.jokers] = model.joker_values(self.table, states, foresight)[..., 0]
        return Turn(FIVE, lambda _: rows)


def solve(variant: Variant) -> Strategy:
    """Compute the optimal strategy. This takes seconds; caching is the caller's job."""
    if variant.large:
        raise Invalid(f"{variant.id} is too large to solve exactly: use `trained` or `learn`.")
    # Once a block of this size has been freed, glibc reuses the batches' memory instead of asking
    # the system for it each time, which would take a third longer. The bot's solver gets the same
    # from its environment: see `process.py`.
    np.empty(4_000_000, np.uint8)
    model = Model(variant)
    table = np.zeros(model.shape, np.float32)
    for _ in _sweep(model, table):
        pass
    return Strategy(variant, table)


def solve_with_bonus(variant: Variant, table: Values, chances: Bytes) -> None:
    """Fill two arrays of zeros: the points to come, and the chance of the upper bonus in 255ths.

    If the bonus is raised a little, the points to come rise by that much times its chance. So this
    solves with a raised bonus first, and then compares while it overwrites that table.
    """
    for _ in _sweep(Model(variant, _RAISE), table):
        pass
    for cards, raised in _sweep(Model(variant), table):
        rise = (raised - table[cards]) * (_CERTAIN / _RAISE)
        chances[cards] = rise.round().clip(0, _CERTAIN - 1)
    chances[..., -1] = _CERTAIN  # it has been earned, and so is not still to come


def _sweep(model: Model, table: Values) -> Iterator[tuple[Ints, Values]]:
    """Write the points still to come in every state, from the full card back to the empty one.

    After each few cards it yields them, with what the table held for them before.
    """
    needed, hopeless = model.survey()
    rounds = np.bitwise_count(np.arange(model.shape[0]))
    for played in reversed(range(model.variant.rounds)):
        layer = np.flatnonzero(rounds == played)
        for cards in np.array_split(layer, len(layer) // _CARDS + 1):
            before = table[cards]
            card, flag, upper = np.nonzero(needed[cards])
            for start in range(0, len(card), _BATCH):
                part = slice(start, start + _BATCH)
                states = States(cards[card[part]], flag[part], upper[part])
                table[states] = _before_turn(model, table, states)
            table[cards] = np.where(hopeless[cards], table[cards, :, :1], table[cards])
            yield cards, before


def _before_turn(model: Model, table: Values, states: States) -> Values:
    first, *others = _open_rows(model, states)
    hands = model.row_values(table, states, first, 1)
    for at in others:
        np.maximum(hands, model.row_values(table, states, at, 1), out=hands)
    if model.jokers:
        hands[model.jokers] = model.joker_values(table, states, 1).max(axis=0)
    for _ in range(ROLLS - 1):
        hands = FIVE.best_keep(FIVE.before_roll(hands))
    nothing_kept: Values = FIVE.before_roll(hands)[0]
    return nothing_kept


def _open_rows(model: Model, states: States) -> list[int]:
    """The rows that are open in at least one of the states."""
    rows = np.arange(model.variant.rounds)
    found: list[int] = rows[model.is_open(states.filled, rows[:, None]).any(axis=1)].tolist()
    return found
