"""A hint: the best moves, and the hand that the best one is after."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

import numpy as np

from bot.rules import Scorecard, Variant
from bot.rules.dice import FACES, Dice
from bot.rules.rows import Anything, Row
from bot.strategy.choices import Choice, Keep, ranked
from bot.strategy.player import Player, Turn

MOVES = 3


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
def hint(strategy: Player, card: Scorecard, dice: Dice, rolls_left: int) -> Hint:
    moves = list(islice(ranked(strategy, card, dice, rolls_left).items(), MOVES))
    best = moves[0][0]
    if not isinstance(best, Keep):
        return Hint(moves, None)
    return Hint(moves, _aim(strategy.turn(card), card.variant, best.faces, rolls_left))


def _aim(turn: Turn, variant: Variant, keep: Dice, rolls_left: int) -> Aim | None:
    """The hand from which the keep draws most of its points, leaving out any that it has."""
    lattice, boxes = turn.lattice, list(variant.boxes.values())
    earned: defaultdict[Row, float] = defaultdict(float)
    endings: defaultdict[Dice, float] = defaultdict(float)
    kept = np.zeros(len(lattice.keeps), np.float32)
    kept[lattice.index[keep]] = 1
    for left in reversed(range(rolls_left)):
        hands, best_boxes = lattice.after_roll(kept), turn.boxes(left).argmax(axis=0)
        then = lattice.best_part(turn.keeps(left))
        kept = np.bincount(then, hands, len(lattice.keeps)).astype(np.float32)
        for at in np.flatnonzero(kept[lattice.first_hand :]).tolist():
            hand, row = lattice.hands[at], boxes[best_boxes[at]].row
            endings[hand] += (chance := float(hands[at]))
            if _made(row, hand, variant) and not _made(row, keep, variant):
                earned[row] += chance * row.score(hand)
        kept[lattice.first_hand :] = 0
    if not earned:
        return None
    row = max(earned, key=earned.__getitem__)
    return Aim(row, sum(chance for hand, chance in endings.items() if _made(row, hand, variant)))


def par(variant: Variant) -> int:
    """An upper row counts as made with this many dice, the pace that earns the bonus."""
    return -(-variant.bonus_from // sum(FACES))


@lru_cache(maxsize=4096)
def _made(row: Row, dice: Dice, variant: Variant) -> bool:
    if isinstance(row.pattern, Anything):
        return False
    return len(row.pattern.match(dice)) >= (par(variant) if row.upper else 1)
