"""Why one move is better than another.

The gap between their values is split into parts: the bonus, saved rolls, and what each row wins
or wastes. The reason is the largest part that a figure shows plainly. If none is large, the reason
weighs this turn against the later ones.
"""

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from bot.rules import Scorecard
from bot.rules.dice import Dice
from bot.strategy.choices import NEGLIGIBLE, Choice, Keep, Score, ranked
from bot.strategy.player import Player
from bot.strategy.prospects import Prospect, prospect

_PLAIN_CHANCE, _PLAIN_POINTS = 0.015, 0.1
"""A smaller difference would be lost in rounding."""


class Because(Enum):
    """What a reason's two figures are. Unless stated, one for each move."""

    AIM = auto()
    """The chance to end the turn with a row's hand."""
    RISK = auto()
    """The chance of a zero in a row this turn, or of using Chance."""
    BONUS = auto()
    """The chance of the upper bonus."""
    PACE = auto()
    """What it is worth to be ahead of par in the upper rows, or behind it."""
    ROLLS = auto()
    """What the saved rolls are worth."""
    NOW = auto()
    """The points of this turn."""
    LATER = auto()
    """How many more points the better move leaves for later, and how many fewer it pays now."""
    TAKE = auto()
    """What the better move's box pays now, and what it would be worth later."""
    SAVE = auto()
    """The same for the worse move's box."""
    STRIKE = auto()
    """Where both moves score nothing: what each one's box would be worth later."""


class Reason(NamedTuple):
    better: Choice
    worse: Choice
    because: Because
    figures: tuple[float, float]
    row: str = ""
    """The row of an aim or a risk."""


class _Part(NamedTuple):
    points: float
    because: Because
    figures: tuple[float, float]
    row: str = ""


_Moves = tuple[Choice, Choice]


@lru_cache(maxsize=64)
def reason(
    strategy: Player, card: Scorecard, dice: Dice, rolls_left: int, worse: Choice | None = None
) -> Reason | None:
    """For the best move: against `worse` if that is worse, else against the next one that is.

    None if all moves are as good as the best.
    """
    values = ranked(strategy, card, dice, rolls_left)
    better, margin = next(iter(values)), max(NEGLIGIBLE, strategy.error)
    rivals = [move for move, value in values.items() if values[better] - value >= margin]
    if not rivals:
        return None
    moves = better, worse if worse and worse in rivals else rivals[0]
    one, other = (prospect(strategy, card, dice, rolls_left, move) for move in moves)
    now, later = one.pays - other.pays, one.later - other.later
    parts = [*_of_the_card(card, one, other), *_of_hands(card, moves, one, other)]
    if len(card.entries) + 1 < card.variant.rounds:
        to_come = strategy.expected_total(card, rolls_left * card.variant.saved_rolls) - card.total
        parts += _of_open_rows(card, moves, one, other, to_come)
    # These two are always true, but say less. So they count for only a share of the gap.
    gap, sure = now + later, isinstance(better, Score) and isinstance(moves[1], Score)
    if now >= later:
        parts.append(_Part(gap * (2 if sure else 1) / 3, Because.NOW, (one.pays, other.pays)))
    else:
        parts.append(_Part(gap / 3, Because.LATER, (later, -now)))
    main = max(parts, key=lambda part: part.points)
    return Reason(*moves, main.because, main.figures, main.row)


def _of_the_card(card: Scorecard, one: Prospect, other: Prospect) -> Iterator[_Part]:
    if (gain := one.bonus - other.bonus) >= _PLAIN_CHANCE:
        yield _Part(card.variant.bonus * gain, Because.BONUS, (one.bonus, other.bonus))
    if one.pace - other.pace >= _PLAIN_POINTS:
        yield _Part(one.growth - other.growth, Because.PACE, (one.pace, other.pace))
    if one.saved - other.saved >= _PLAIN_POINTS:
        yield _Part(one.saved - other.saved, Because.ROLLS, (one.saved, other.saved))


def _of_hands(card: Scorecard, moves: _Moves, one: Prospect, other: Prospect) -> Iterator[_Part]:
    undecided = any(column.bonus_in_reach and not column.bonus for column in card.columns)
    for at, row in enumerate(card.variant.rows if isinstance(moves[0], Keep) else ()):
        more, less = float(one.made[at]), float(other.made[at])
        oftener = one.scored[at] - other.scored[at]
        # Par is a goal only while the bonus is.
        if min(more - less, oftener) >= _PLAIN_CHANCE and (undecided or not row.upper):
            hit = one.of_hands[at] / one.scored[at]
            otherwise = (other.surplus - other.of_hands[at]) / (1 - other.scored[at])
            yield _Part(oftener * (hit - otherwise), Because.AIM, (more, less), row.id)


def _of_open_rows(
    card: Scorecard, moves: _Moves, one: Prospect, other: Prospect, to_come: float
) -> Iterator[_Part]:
    (better, worse), gap = moves, one.pays + one.later - other.pays - other.later
    worth, worth_of_other = to_come - one.later, to_come - other.later
    if isinstance(better, Score) and isinstance(worse, Score) and one.pays == other.pays == 0:
        yield _Part(gap * 2 / 3, Because.STRIKE, (worth, worth_of_other))
        return
    # These two speak of one move alone, so the other must not be much like it.
    gain, loss = one.pays - worth, worth_of_other - other.pays
    if _is_lower_row(card, better) and worth > 0 and gain >= max(_PLAIN_POINTS, 2 * other.surplus):
        yield _Part(one.surplus - max(other.surplus, 0), Because.TAKE, (one.pays, worth))
    if _is_lower_row(card, worse) and loss >= max(_PLAIN_POINTS, -2 * one.surplus):
        yield _Part(min(one.surplus, 0) - other.surplus, Because.SAVE, (other.pays, worth_of_other))
    for at, row in enumerate(card.variant.rows if isinstance(worse, Keep) else ()):
        less, more = float(one.missed[at]), float(other.missed[at])
        if more - less >= _PLAIN_CHANCE:
            yield _Part(one.of_misses[at] - other.of_misses[at], Because.RISK, (less, more), row.id)


def _is_lower_row(card: Scorecard, move: Choice) -> bool:
    """What an upper row is worth later depends on the points that it gets, through the bonus."""
    return isinstance(move, Score) and not card.variant.row(move.row).upper
