"""The chance to win against other cards, and the play that makes the most of it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from bot.errors import Invalid
from bot.rules import Scorecard, Variant
from bot.rules.dice import Dice, checked
from bot.strategy.choices import Choice, Keep, Score
from bot.strategy.curve_solver import solve_curves
from bot.strategy.curves import Tables
from bot.strategy.endings import FORBIDDEN, Endings, Places
from bot.strategy.lattice import FIVE, Floats
from bot.strategy.method_cache import remembered
from bot.strategy.outcomes import best_of
from bot.strategy.player import check_card, check_turn, keeps_allowed
from bot.strategy.solver import solve
from bot.strategy.states import States
from bot.strategy.totals import Forecast, win_chances, win_share

# How to mix the two curves of `curves.py`: the weight of `reach`, by the rows open after the turn.
# `spread` rates a card too low, as it never adapts to the rivals, and `reach` too high, as it
# assumes that their final totals are known.
_REACH_WEIGHTS = {1: 1.0, 2: 0.8, 3: 0.6, 4: 0.5}
# What one expected point adds to a move's merit, so a decided game is still played for points.
_TIE_BREAK = 2e-6
WIN_CHANCE, MERIT = 0, 1
"""The columns of a turn: the chance to win, and the same with the tie-break added."""


class CardState(NamedTuple):
    """All that matters about a card between turns."""

    state: tuple[int, int, int]
    open_rows: int
    total: int

    @property
    def states(self) -> States:
        return States.one(self.state)


class WinningTurn(NamedTuple):
    """What every choice in one turn of one card is worth."""

    endings: Floats
    keeps: list[Floats]
    """By rolls left, then keep. Entries 0 and 1 are one array; of 0, read only the whole hands."""


class Contest:
    """Chances to win, if the rivals play for expected score. Get one from `solve_contest`.

    A tie is shared. Any thread may ask.
    """

    def __init__(self, endings: Endings, tables: Tables) -> None:
        self.variant = endings.variant
        self.endings = endings
        self.tables = tables
        self.turn_in = remembered(self._solve_turn, 32)

    def chances(self, cards: Iterable[Scorecard]) -> tuple[float, ...]:
        """Each card's chance between turns, if all are played for expected score from here on."""
        forecasts = [self.forecast(self.position(card)) for card in cards]
        if not forecasts:
            raise Invalid("A contest needs at least one card.")
        return tuple(map(_clipped, win_chances(forecasts)))

    def keep_chances(
        self, card: Scorecard, rivals: Iterable[Scorecard], dice: Iterable[int], rolls_left: int
    ) -> dict[Dice, float]:
        """The chance to win for each keep, sorted. To keep all five is to throw nothing."""
        keeps = keeps_allowed(self.variant, dice, rolls_left)
        values = self.turn(card, rivals).keeps[rolls_left]
        return {keep: _clipped(values[FIVE.index[keep], WIN_CHANCE]) for keep in keeps}

    def row_chances(
        self, card: Scorecard, rivals: Iterable[Scorecard], dice: Iterable[int]
    ) -> dict[str, float]:
        """The chance to win for each row that may take the dice, in card order."""
        rows = _rows(self, card, rivals, checked(dice, self.variant.dice))
        return {row: _clipped(values[WIN_CHANCE]) for row, values in rows.items()}

    def turn(self, card: Scorecard, rivals: Iterable[Scorecard]) -> WinningTurn:
        check_turn(self.variant, card)
        return self.turn_in(self.position(card), tuple(map(self.position, rivals)))

    def position(self, card: Scorecard) -> CardState:
        check_card(self.variant, card)
        state = self.endings.strategy.model.state_of(card)
        return CardState(state, self.variant.rounds - len(card.entries), card.total)

    def forecast(self, position: CardState) -> Forecast:
        curves, place = self.tables.spread[position.open_rows], self.endings.places(position.states)
        # Interpolation overshoots at a step. Sorting leaves no negative chance, and keeps the mean.
        below = np.sort(1 - curves.whole(place.line)[0].clip(0, 1))
        first = position.total + int(place.centre[0]) + curves.low - 1
        return Forecast(first, np.concatenate([[0], below, [1]]))

    def _solve_turn(self, own: CardState, rivals: tuple[CardState, ...]) -> WinningTurn:
        steps = self.endings.steps(own.states)
        is_open = steps.open[:, 0]
        after = Places(steps.after.line[is_open, 0], own.total + steps.after.centre[is_open, 0])
        chances = self._chances_after(after, own.open_rows - 1, rivals)
        endings = np.full((len(is_open), 2), FORBIDDEN)
        endings[is_open, WIN_CHANCE] = chances
        endings[is_open, MERIT] = chances + _TIE_BREAK * steps.expected[is_open, 0]
        hands = best_of(endings, self.endings.choices(own.state[0]))
        last = FIVE.before_roll(hands)
        first = FIVE.before_roll(FIVE.best_keep(last))
        first[FIVE.first_hand :] = hands
        return WinningTurn(endings, [last, last, first])

    def _chances_after(self, after: Places, open_rows: int, rivals: Sequence[CardState]) -> Floats:
        forecasts = [self.forecast(rival) for rival in rivals]
        spread = self.tables.spread[open_rows]
        chances = spread.worth(after, win_share(forecasts, spread.span(after)))
        if open_rows not in _REACH_WEIGHTS:
            return chances
        reach = self.tables.reach[open_rows]
        totals = reach.span(after)
        none_above = np.ones(len(totals))
        for forecast in forecasts:
            none_above *= forecast.under(totals + 1)
        goal_is_known = not any(rival.open_rows for rival in rivals)
        weight = 1 if goal_is_known else _REACH_WEIGHTS[open_rows]
        return (1 - weight) * chances + weight * reach.worth(after, none_above)


def solve_contest(variant: Variant) -> Contest:
    """Compute a variant's chances. This takes up to a minute; caching is the caller's job."""
    endings = Endings(solve(variant))
    return Contest(endings, solve_curves(endings))


def champion_choice(
    contest: Contest,
    card: Scorecard,
    rivals: Iterable[Scorecard],
    dice: Iterable[int],
    rolls_left: int,
) -> Choice:
    """The move with the best chance to win. Among equals, the one with the best expected score."""
    dice, rivals = checked(dice, card.variant.dice), tuple(rivals)
    keeps = keeps_allowed(card.variant, dice, rolls_left)[1:]
    merits: dict[Choice, float] = {
        Score(row): values[MERIT] for row, values in _rows(contest, card, rivals, dice).items()
    }
    values = contest.turn(card, rivals).keeps[rolls_left]
    merits |= {Keep(keep): values[FIVE.index[keep], MERIT] for keep in keeps}
    return max(merits, key=merits.__getitem__)


def _rows(
    contest: Contest, card: Scorecard, rivals: Iterable[Scorecard], dice: Dice
) -> dict[str, Floats]:
    values = contest.turn(card, rivals).endings
    return {
        row: values[contest.endings.number(row, points, dice)]
        for row, points in card.options(dice).items()
    }


def _clipped(chance: float) -> float:
    return min(max(float(chance), 0.0), 1.0)
