"""Optimal play by a plain recursion over real scorecards. It shares nothing with the solver."""

from collections import Counter
from functools import cache
from itertools import combinations, product

from bot.rules import Scorecard


@cache
def _throws(dice):
    hands = Counter(tuple(sorted(throw)) for throw in product(range(1, 7), repeat=dice))
    return [(hand, ways / 6**dice) for hand, ways in hands.items()]


@cache
def _after(keep, dice):
    return [(tuple(sorted(keep + hand)), chance) for hand, chance in _throws(dice - len(keep))]


@cache
def _parts(hand):
    return {keep for size in range(len(hand)) for keep in combinations(hand, size)}


def best_total(card, saved=0):
    """The average final total."""
    known, variant = {}, card.variant

    def to_come(card, saved):
        filled = frozenset(entry.row for entry in card.entries)
        key = filled, tuple(column.upper for column in card.columns), card.has_yahtzee, saved
        if key not in known:
            known[key] = 0 if card.full else turn(card, saved)
        return known[key]

    def turn(card, saved):
        @cache
        def endings(hand):
            return [card.record(box, hand) for box in card.options(hand)]

        @cache
        def of_keep(keep, left):
            return sum(chance * of_hand(hand, left) for hand, chance in _after(keep, variant.dice))

        @cache
        def of_hand(hand, left):
            kept = left * variant.saved_rolls
            score = max(each.total - card.total + to_come(each, kept) for each in endings(hand))
            return (
                max(score, *(of_keep(keep, left - 1) for keep in _parts(hand))) if left else score
            )

        return of_keep((), 2 + saved)

    return card.total + to_come(card, saved)


def played_down_to(variant, open_boxes, random):
    """A card that was filled at random until so many boxes are left."""
    card = Scorecard(variant)
    while variant.rounds - len(card.entries) > open_boxes:
        face = random.randint(1, 6)
        dice = [
            face if random.random() < 0.7 else random.randint(1, 6) for _ in range(variant.dice)
        ]
        options = card.options(dice)
        card = card.record(max(options, key=lambda box: (options[box] > 0, random.random())), dice)
    return card
