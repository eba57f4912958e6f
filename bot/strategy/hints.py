"""A hint: the best moves, and the hand that the best one is after."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice, product

from bot.rules import Scorecard
from bot.rules.dice import DICE, FACES, Dice
from bot.rules.rows import Anything, Row
from bot.strategy.choices import Choice, Keep, ranked
from bot.strategy.lattice import FIRST_HAND, KEEP_INDEX, keeps_of
from bot.strategy.solver import Strategy, turn_of

MOVES = 3
PAR = 3
"""An upper row counts as made with this many dice, the pace that earns the bonus."""


@dataclass(frozen=True, slots=True)
class Aim:
    row: Row
    chance: float
    """Of ending the turn with that hand, playing on at best."""


@dataclass(frozen=True, slots=True)
class Hint:
    moves: list[tuple[Choice, float]]
    aim: Aim | None


@lru_cache(maxsize=64)
def hint(strategy: Strategy, card: Scorecard, dice: Dice, rolls_left: int) -> Hint:
    moves = list(islice(ranked(strategy, card, dice, rolls_left).items(), MOVES))
    best = moves[0][0]
    aim = _aim(strategy, card, best.faces, rolls_left) if isinstance(best, Keep) else None
    return Hint(moves, aim)


def _aim(strategy: Strategy, card: Scorecard, keep: Dice, rolls_left: int) -> Aim | None:
    """The hand from which the keep draws most of its points, leaving out any that it has."""
    turn = turn_of(strategy, card)
    endings = _throw(keep)
    if rolls_left > 1:
        second, endings = endings, {}
        for hand, chance in second.items():
            then = max(keeps_of(hand), key=lambda keep: float(turn.keeps[1][KEEP_INDEX[keep]]))
            for ending, share in _throw(then).items():
                endings[ending] = endings.get(ending, 0) + chance * share
    best_rows = turn.rows.argmax(axis=0).tolist()
    earned: dict[Row, float] = {}
    for hand, chance in endings.items():
        row = card.variant.rows[best_rows[KEEP_INDEX[hand] - FIRST_HAND]]
        if _made(row, hand) and not _made(row, keep):
            earned[row] = earned.get(row, 0) + chance * row.score(hand)
    if not earned:
        return None
    row = max(earned, key=earned.__getitem__)
    return Aim(row, sum(chance for hand, chance in endings.items() if _made(row, hand)))


def _made(row: Row, dice: Dice) -> bool:
    if isinstance(row.pattern, Anything):
        return False
    return len(row.pattern.match(dice)) >= (PAR if row.upper else 1)


def _throw(keep: Dice) -> dict[Dice, float]:
    throws = _throws(DICE - len(keep))
    total = throws.total()
    return {tuple(sorted(keep + throw)): ways / total for throw, ways in throws.items()}


@cache
def _throws(dice: int) -> Counter[Dice]:
    return Counter(tuple(sorted(throw)) for throw in product(FACES, repeat=dice))
