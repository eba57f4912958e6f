"""What anybody would see in the dice: usual keeps, and rows to score. No solver is asked."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations_with_replacement

from bot.rules.dice import FACES, Dice
from bot.rules.rows import Alike, Anything, Face, Opposites, Pips, Row, Run
from bot.rules.scorecard import Scorecard
from bot.rules.variants import Variant

MAX_KEEPS, MAX_ROWS = 4, 3


@lru_cache(maxsize=256)
def usual_keeps(card: Scorecard, dice: Dice) -> tuple[Dice, ...]:
    """Four keeps that work toward an open row, longest first and not by merit."""
    rows = tuple(dict.fromkeys(box.row for box in card.next_boxes))
    return _usual_keeps(rows, tuple(sorted(dice)))


@lru_cache(maxsize=256)
def finished_hand(card: Scorecard, dice: Dice) -> tuple[str, int] | None:
    """The best open row whose hand lies on the table and cannot be added to, with its points."""
    rows = _finished_rows(card.variant, tuple(sorted(dice)))
    hands = [hand for hand in card.options(dice).items() if hand[0] in rows] if rows else []
    return max(hands, key=lambda hand: hand[1], default=None)


def likely_rows(card: Scorecard, dice: Dice, rolls_left: int) -> list[str]:
    """The rows worth a button: a finished hand or, with no roll left, the three that pay best.

    Best is by the share of the row's own range. Of equal shares, the row that usually pays less is
    the one to use up.
    """
    hand = finished_hand(card, dice)
    if rolls_left:
        return [hand[0]] if hand else []
    options = card.options(dice)

    def appeal(row: str) -> tuple[bool, float, float]:
        least, most, usual = points_range(card.variant.row(row), len(dice))
        return bool(hand and hand[0] == row), (options[row] - least) / (most - least), -usual

    return sorted(options, key=appeal, reverse=True)[:MAX_ROWS]


@cache
def points_range(row: Row, dice: int) -> tuple[int, int, float]:
    """The least, the most, and the mean over all hands."""
    points = [row.score(hand) for hand in combinations_with_replacement(FACES, dice)]
    return min(points), max(points), sum(points) / len(points)


@lru_cache(maxsize=2048)
def _finished_rows(variant: Variant, hand: Dice) -> list[str]:
    return [box.id for box in variant.boxes.values() if _is_finished(box.row, hand)]


def _is_finished(row: Row, dice: Dice) -> bool:
    match row.pattern:
        case Alike() | Opposites():
            return len(row.pattern.match(dice)) == len(dice)
        case Run():
            return bool(row.pattern.match(dice))
        case _:
            return False


@lru_cache(maxsize=1024)
def _usual_keeps(rows: tuple[Row, ...], dice: Dice) -> tuple[Dice, ...]:
    # Any set will do to make up the four, so that the controls below keep their place.
    weights = {
        (face,) * size: float(size - dice.count(face))
        for face in dice
        for size in range(1, dice.count(face) + 1)
    }
    for row in rows:
        for keep, weight in _toward(row, dice):
            weights[keep] = max(weights.get(keep, 0), weight)
    keeps = [keep for keep in weights if 0 < len(keep) < len(dice)]
    keeps.sort(key=lambda keep: (weights[keep], sum(keep)), reverse=True)
    return tuple(sorted(keeps[:MAX_KEEPS], key=lambda keep: (-len(keep), keep)))


def _toward(row: Row, dice: Dice) -> Iterator[tuple[Dice, float]]:
    """The keeps that work toward a row, each weighted by roughly how far it has come."""
    sets = [(face,) * dice.count(face) for face in sorted(set(dice))]
    match row.pattern:
        case Face():
            keep = row.pattern.match(dice)
            yield keep, len(keep) + 1
        case Alike(sizes=(_,)) | Opposites():
            yield from ((keep[:4], len(keep) + (keep[0] > 3) / 2) for keep in sets)
        case Alike():
            pairs = [keep for keep in sets if len(keep) > 1]
            yield from ((keep[:3], len(keep)) for keep in pairs)
            if len(pairs) == 2:
                yield pairs[0][:2] + pairs[1][:2], 3.5
        case Run(runs):
            for run in runs:
                keep = tuple(face for face in run if face in dice)
                inner = tuple(face for face in keep if 1 < face < 6)
                yield keep, 3.4 if len(keep) > 3 else len(keep) * 0.6
                yield inner, len(inner) - 0.1
        case Anything():
            low = row.pips is Pips.NEGATIVE
            for worst in (2, 3):
                keep = tuple(face for face in dice if (face if low else 7 - face) <= worst)
                yield keep, 1.8 + len(keep) / 10
