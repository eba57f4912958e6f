"""A second, naive statement of the rules, and a short way to fill a card."""

from itertools import permutations

from bot.rules import Scorecard

EXPECTED = {
    "yahtzee": 245.8708,
    "yams": 277.0175,
    "joker": 254.5877,
    "yatzy": 248.4400,
    "kniffel": 249.5548,
    "yacht": 191.7609,
    "forced": 150.2168,
}
"""The known scores under optimal play."""
UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]


def naive(variant, dice):
    """Every box, whether its order allows it yet or not."""
    if variant == "maxi":
        return _naive_maxi(dice)
    if single := {"triple": "yahtzee", "columns": "yams"}.get(variant):
        rows = naive(single, dice).items()
        return {f"{row}.{column}": points for column in "123" for row, points in rows}
    a, b, c, d, e = sorted(dice)
    total, seen = sum(dice), "".join(map(str, sorted(set(dice))))
    three, four, five = a == c or b == d or c == e, a == d or b == e, a == e
    house = not five and ((a == c and d == e) or (a == b and c == e))
    small, large = any(run in seen for run in ("1234", "2345", "3456")), seen in ("12345", "23456")
    pairs = [face for face in range(1, 7) if dice.count(face) > 1]
    upper = {row: sum(die for die in dice if die == face) for face, row in enumerate(UPPER, 1)}
    if variant == "yams":
        return upper | {
            "plus": total,
            "minus": -total,
            "four_of_a_kind": total * four,
            "full_house": (30 + total) * house,
            "small_straight": 30 * small,
            "large_straight": 40 * large,
            "yahtzee": (50 + total) * five,
            "rigole": 50 * (four and a + e == 7),
        }
    if variant in ("yatzy", "forced"):
        return upper | {
            "one_pair": 2 * max(pairs, default=0),
            "two_pairs": 2 * sum(pairs) * (len(pairs) == 2),
            "three_of_a_kind": 3 * c * three,
            "four_of_a_kind": 4 * c * four,
            "small_straight": 15 * (seen == "12345"),
            "large_straight": 20 * (seen == "23456"),
            "full_house": total * house,
            "chance": total,
            "yahtzee": 50 * five,
        }
    if variant == "yacht":
        return upper | {
            "chance": total,
            "four_of_a_kind": total * four,
            "full_house": total * house,
            "small_straight": 15 * small,
            "large_straight": 30 * large,
            "yahtzee": 50 * five,
        }
    return upper | {
        "three_of_a_kind": total * three,
        "four_of_a_kind": total * four,
        "full_house": 25 * house,
        "small_straight": 30 * small,
        "large_straight": 40 * large,
        "yahtzee": 50 * five,
        "chance": total,
    }


def _naive_maxi(dice):
    counts = {face: dice.count(face) for face in range(1, 7)}

    def sets(*sizes):
        ways = (zip(faces, sizes, strict=True) for faces in permutations(set(dice), len(sizes)))
        ways = (list(way) for way in ways)
        sums = (sum(f * n for f, n in way) for way in ways if all(counts[f] >= n for f, n in way))
        return max(sums, default=0)

    return {row: face * counts[face] for face, row in enumerate(UPPER, 1)} | {
        "one_pair": sets(2),
        "two_pairs": sets(2, 2),
        "three_pairs": sets(2, 2, 2),
        "three_of_a_kind": sets(3),
        "four_of_a_kind": sets(4),
        "five_of_a_kind": sets(5),
        "full_house": sets(3, 2),
        "castle": sets(3, 3),
        "tower": sets(4, 2),
        "small_straight": 15 * all(counts[face] for face in (1, 2, 3, 4, 5)),
        "large_straight": 20 * all(counts[face] for face in (2, 3, 4, 5, 6)),
        "full_straight": 21 * all(counts.values()),
        "chance": sum(dice),
        "yahtzee": 100 * (6 in counts.values()),
    }


def naive_total(variant, written):
    """Of a full card with no further Yahtzee, from the points in each box."""
    weights = {"triple": {".1": 1, ".2": 2, ".3": 3}, "columns": {".1": 1, ".2": 1, ".3": 1}}
    total = 0
    for column, weight in weights.get(variant.id, {"": 1}).items():
        bonus = variant.upper_bonus(sum(written[row + column] for row in UPPER))
        total += weight * (bonus + sum(n for box, n in written.items() if box.endswith(column)))
    return total


def card_with(variant, **rows):
    card = Scorecard(variant)
    for row, dice in rows.items():
        card = card.record(row, map(int, str(dice)))
    return card
