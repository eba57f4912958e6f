"""The moves open to a player, ranked by the final total that each leads to on average."""

from dataclasses import dataclass

from bot.rules import Scorecard
from bot.rules.dice import DICE, Dice
from bot.strategy.lattice import FIRST_HAND, KEEP_INDEX, keeps_of
from bot.strategy.solver import Strategy, turn_of


@dataclass(frozen=True, slots=True)
class Keep:
    faces: Dice


@dataclass(frozen=True, slots=True)
class Score:
    row: str


Choice = Keep | Score


def ranked(
    strategy: Strategy, card: Scorecard, dice: Dice, rolls_left: int, foresight: float = 1
) -> dict[Choice, float]:
    """Every legal move with its value, best first. Of equal moves, scoring comes first."""
    turn = turn_of(strategy, card, foresight)
    in_rows = turn.rows[:, KEEP_INDEX[tuple(sorted(dice))] - FIRST_HAND].tolist()
    values: dict[Choice, float] = {
        Score(row.id): value
        for row, value in zip(card.variant.rows, in_rows, strict=True)
        if value > float("-inf")
    }
    if rolls_left:
        for keep in keeps_of(dice):
            if len(keep) < DICE:
                values[Keep(keep)] = float(turn.keeps[rolls_left][KEEP_INDEX[keep]])
    best_first = sorted(values, key=values.__getitem__, reverse=True)
    return {choice: card.total + values[choice] for choice in best_first}


def best_row(strategy: Strategy, card: Scorecard, dice: Dice) -> str:
    """Where the dice, as they lie, do the most good."""
    return next(move.row for move in ranked(strategy, card, dice, 0) if isinstance(move, Score))
