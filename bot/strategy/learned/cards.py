"""Many cards side by side: what the network sees of them, and where a turn can lead."""

from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rules import Scorecard, Variant
from bot.rules.dice import FACES
from bot.rules.rows import Face
from bot.rules.variants import YAHTZEE
from bot.strategy.lattice import Floats, Ints, lattice_of

Flags = NDArray[np.bool_]

_LEADS = np.array([-20, -13, -8, -4, -1, 0, 2, 5, 9, 14, 20])
"""Points ahead of the pace that earns the bonus. The network sees a ramp between each two."""
_AIMS = (0.35, 0.47, 0.59, 0.72)
"""Chances that a die ends on the face that is wanted, from a careless to a determined player."""


class Cards(NamedTuple):
    """All that matters about each card between turns. Each array has a line per card."""

    empty: Flags
    """By box."""
    upper: Ints
    """By column, capped where the bonus begins."""
    has_yahtzee: Flags
    """Only where a further one earns a bonus."""


class Layout:
    """A variant's declaration as arrays.

    An ending is a box with what it adds to the upper total or to `has_yahtzee`. Only endings lead
    to different cards, and they are far fewer than a hand in each box.
    """

    def __init__(self, variant: Variant) -> None:
        self.variant, self.lattice = variant, lattice_of(variant.dice)
        boxes, self._ids = list(variant.boxes.values()), list(variant.boxes)
        self._follows = np.array([self._ids.index(box.follows or box.id) for box in boxes])
        self._weights = np.array([variant.weight(box.id) for box in boxes], np.float32)
        points = [[box.row.score(hand) for hand in self.lattice.hands] for box in boxes]
        self.pays = np.array(points, np.float32) * self._weights[:, None]
        """By box and hand."""

        numbers: dict[tuple[int, int, int, bool], int] = {}
        self.ending = np.empty(self.pays.shape, np.intp)
        """By box and hand."""
        for at, box in enumerate(boxes):
            counts = box.id == YAHTZEE and variant.joker_bonus > 0
            for hand, paid in enumerate(points[at]):
                key = at, box.column, paid * box.row.upper, counts and paid > 0
                self.ending[at, hand] = numbers.setdefault(key, len(numbers))
        self.box, self._column, self._upper, self._yahtzee = np.array([*numbers]).T
        """By ending."""

        totals = range(variant.bonus_from + self._upper.max() + 1)
        self._bonus = np.array([variant.upper_bonus(total) for total in totals], np.float32)
        self._face_bits = np.zeros((len(boxes), len(variant.columns)), np.float32)
        for at, box in enumerate(boxes):
            if isinstance(box.row.pattern, Face):
                self._face_bits[at, box.column] = 1 << box.row.pattern.face - 1
        self._outlooks = np.array([_outlook(variant, bits) for bits in range(1 << len(FACES))])
        self.jokers = [self.lattice.hand((face,) * variant.dice) for face in FACES]
        self.jokers *= variant.joker_bonus > 0
        """The hands whose boxes and points depend on the card."""

    def new(self, number: int) -> Cards:
        empty = np.ones((number, self.variant.rounds), bool)
        upper = np.zeros((number, len(self.variant.columns)), np.intp)
        return Cards(empty, upper, np.zeros(number, bool))

    def of(self, card: Scorecard) -> Cards:
        return Cards(
            np.array([[card.points(box) is None for box in self._ids]]),
            np.minimum([[column.upper for column in card.columns]], self.variant.bonus_from),
            np.array([card.has_yahtzee and self.variant.joker_bonus > 0]),
        )

    def allowed(self, cards: Cards) -> Flags:
        """By card, the empty boxes that the order allows."""
        unordered = self._follows == np.arange(len(self._follows))
        return np.asarray(cards.empty & (unordered | ~cards.empty[:, self._follows]))

    def after(self, cards: Cards, which: Ints, endings: Ints) -> tuple[Cards, Floats]:
        """Each of these cards after its ending, and the upper bonus that this earns."""
        empty, upper = cards.empty[which], cards.upper[which]
        each, box, column = np.arange(len(which)), self.box[endings], self._column[endings]
        before = upper[each, column]
        total = before + self._upper[endings]
        empty[each, box] = False
        upper[each, column] = np.minimum(total, self.variant.bonus_from)
        bonus = (self._bonus[total] - self._bonus[before]) * self._weights[box]
        has_yahtzee = cards.has_yahtzee[which] | (self._yahtzee[endings] > 0)
        return Cards(empty, upper, has_yahtzee), bonus

    def joker_pays(self, cards: Cards) -> Floats:
        """Like `pays`, by box, hand of `jokers` and card. Minus infinity where it may not go."""
        filled = (frozenset(np.compress(~empty, self._ids)) for empty in cards.empty)
        pays = np.stack([_joker_points(self.variant, each) for each in filled], axis=-1)
        return pays + np.float32(self.variant.joker_bonus) * cards.has_yahtzee

    def inputs(self, cards: Cards) -> Floats:
        """What the network sees: the empty boxes, and how each column stands for its bonus."""
        empty = cards.empty.astype(np.float32)
        outlooks = self._outlooks[(empty @ self._face_bits).astype(np.intp), cards.upper]
        parts = (empty, outlooks.reshape(len(empty), -1), cards.has_yahtzee[:, None])
        return np.concatenate([*parts, np.ones((len(empty), 1))], axis=1, dtype=np.float32)


@lru_cache(maxsize=4096)
def _joker_points(variant: Variant, filled: frozenset[str]) -> Floats:
    options = [variant.options(filled, (face,) * variant.dice) for face in FACES]
    points = [[each.get(box, -np.inf) for each in options] for box in variant.boxes]
    return np.array(points, np.float32)


def _outlook(variant: Variant, bits: int) -> Floats:
    """By upper total: how the bonus stands, while the rows of the faces in `bits` are empty."""
    faces = [face for face in FACES if bits >> face - 1 & 1]
    missing = np.arange(variant.bonus_from, -1, -1)
    undecided = (missing > 0) & (missing <= variant.dice * sum(faces))
    lead = sum(faces) * variant.bonus_from / sum(FACES) - missing
    ramps = ((lead - _LEADS[:-1, None]) / np.diff(_LEADS)[:, None]).clip(0, 1)
    chances = [_at_least(variant.dice, faces, aim).take(missing, mode="clip") for aim in _AIMS]
    while_undecided = np.array([*ramps, *chances, missing / variant.bonus_from, undecided])
    return np.array([*while_undecided * undecided, missing == 0], np.float32).T


def _at_least(dice: int, faces: list[int], aim: float) -> Floats:
    """The chance that these upper rows add up to at least 0, 1, 2 and so on."""
    counts = [comb(dice, n) * aim**n * (1 - aim) ** (dice - n) for n in range(dice + 1)]
    sums: Floats = np.ones(1)
    for face in faces:
        row = np.zeros(dice * face + 1)
        row[::face] = counts
        sums = np.convolve(sums, row)
    return np.append(sums[::-1].cumsum()[::-1], 0)
