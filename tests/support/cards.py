"""A second, naive statement of the rules, and a short way to fill a card."""

from bot.rules import Scorecard

EXPECTED = {
    "yahtzee": 245.8708,
    "yams": 277.0175,
    "joker": 254.5877,
    "yatzy": 248.4400,
    "kniffel": 249.5548,
    "yacht": 191.7609,
}
"""The known scores under optimal play."""
UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]


def naive(variant, dice):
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
    if variant == "yatzy":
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


def card_with(variant, **rows):
    card = Scorecard(variant)
    for row, dice in rows.items():
        card = card.record(row, map(int, str(dice)))
    return card
