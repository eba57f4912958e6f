"""Every roll in every row, against a second, naive statement of the rules."""

from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from bot.rules import VARIANTS, Illegal, Invalid, Refused, Scorecard
from bot.rules.variants import Column
from tests.support.cards import card_with, naive

YAHTZEE, YAMS, JOKER = VARIANTS["yahtzee"], VARIANTS["yams"], VARIANTS["joker"]
KNIFFEL = VARIANTS["kniffel"]


def test_every_roll_scores_as_the_rules_say(variant):
    card = Scorecard(replace(variant, columns=(Column(),) * len(variant.columns)))  # in any order
    by_hand = cache(lambda hand: list(naive(variant.id, hand).items()))
    for dice in product(range(1, 7), repeat=6 if variant.id == "maxi" else 5):
        assert list(card.options(dice).items()) == by_hand(tuple(sorted(dice))), dice


@pytest.mark.parametrize(
    ("variant_id", "row", "dice", "points"),
    [
        ("yahtzee", "small_straight", 12334, 30),
        ("yahtzee", "small_straight", 12346, 30),
        ("yahtzee", "small_straight", 23456, 30),
        ("yahtzee", "small_straight", 13456, 30),
        ("yahtzee", "large_straight", 13456, 0),
        ("yahtzee", "three_of_a_kind", 33345, 18),
        ("yahtzee", "threes", 33333, 15),
        ("yahtzee", "four_of_a_kind", 33333, 15),
        ("yahtzee", "full_house", 33333, 0),
        ("yams", "yahtzee", 33333, 65),
        ("yams", "rigole", 33333, 0),
        ("yatzy", "two_pairs", 44442, 0),
    ],
)
def test_hands_that_other_games_got_wrong(variant_id, row, dice, points):
    assert VARIANTS[variant_id].score(row, map(int, str(dice))) == points


@pytest.mark.parametrize(
    ("variant_id", "bonuses"),
    [
        ("yahtzee", {62: 0, 63: 35, 90: 35}),
        ("yams", {59: 0, 60: 30, 71: 41}),
        ("yatzy", {62: 0, 63: 50}),
        ("yacht", {62: 0, 63: 35}),
        ("forced", {41: 0, 42: 50}),
        ("maxi", {83: 0, 84: 100}),
    ],
)
def test_the_upper_bonus_begins_at_its_threshold(variant_id, bonuses):
    assert {total: VARIANTS[variant_id].upper_bonus(total) for total in bonuses} == bonuses


def test_the_total_includes_the_bonus_and_may_be_negative():
    assert card_with(YAMS, sixes=66666, fives=55555, fours=44412).total == 67 + 37
    assert card_with(YAMS, minus=66665).total == -29


def test_a_row_scored_zero_stays_filled():
    card = card_with(YAHTZEE, yahtzee=12345)
    assert "yahtzee" not in card.options((6, 6, 6, 6, 6))
    with pytest.raises(Refused) as refused:
        card.record("yahtzee", (6, 6, 6, 6, 6))
    assert refused.value.reason is Illegal.ROW_FILLED


@pytest.mark.parametrize("row", ["", "rigole", "ONES"])
def test_an_unknown_row_is_refused(row):
    with pytest.raises(Refused, match="unknown row"):
        Scorecard(YAHTZEE).record(row, (1, 2, 3, 4, 5))


@pytest.mark.parametrize("dice", [(), (1, 2, 3, 4), (1,) * 6, (0, 1, 2, 3, 4), (7,) * 5, "12345"])
def test_impossible_dice_are_invalid(dice):
    with pytest.raises(Invalid):
        YAHTZEE.score("chance", dice)


def test_the_bonus_is_out_of_reach_once_five_alike_would_not_do():
    assert card_with(YAHTZEE, sixes=12345, ones=23456).bonus_in_reach
    assert not card_with(YAHTZEE, sixes=12345, fives=12346).bonus_in_reach


def test_a_second_yahtzee_earns_nothing_extra_without_jokers():
    card = card_with(YAHTZEE, yahtzee=44444, fours=44444, large_straight=44444)
    assert card.total == 70


def test_a_joker_must_take_its_upper_row_and_earns_100():
    card = card_with(JOKER, yahtzee=22222)
    assert card.options((4,) * 5) == {"fours": 20}
    assert card.record("fours", (4,) * 5).total == 170
    with pytest.raises(Refused, match="joker"):
        card.record("chance", (4,) * 5)


def test_a_joker_after_a_zero_pays_any_lower_row_in_full_but_no_100():
    card = card_with(JOKER, yahtzee=12346, fours=12356)
    assert card.options((4,) * 5) == {
        "three_of_a_kind": 20,
        "four_of_a_kind": 20,
        "full_house": 25,
        "small_straight": 30,
        "large_straight": 40,
        "chance": 20,
    }
    assert card.record("full_house", (4,) * 5).total == 25


def test_a_joker_with_no_lower_row_left_costs_an_upper_one():
    lower = {row.id: 12246 for row in JOKER.rows if not row.upper}
    card = card_with(JOKER, **lower, fours=12356)
    assert card.options((4,) * 5) == dict.fromkeys(["ones", "twos", "threes", "fives", "sixes"], 0)


@pytest.mark.parametrize(("first", "total"), [(22222, 50 + 20 + 50), (12346, 20)])
def test_a_further_kniffel_must_go_where_it_scores_and_earns_50_after_a_first(first, total):
    card = card_with(KNIFFEL, yahtzee=first)
    assert not KNIFFEL.is_joker({"yahtzee"}, (4,) * 5)
    assert card.options((4,) * 5) == dict.fromkeys(
        ["fours", "three_of_a_kind", "four_of_a_kind", "chance"], 20
    )
    assert card.record("chance", (4,) * 5).total == total
    with pytest.raises(Refused):
        card.record("full_house", (4,) * 5)


def test_a_further_kniffel_that_scores_nowhere_takes_any_row_for_0_and_still_earns_50():
    filled = dict.fromkeys(["fours", "three_of_a_kind", "four_of_a_kind", "chance"], 12356)
    card = card_with(KNIFFEL, yahtzee=22222, **filled)
    assert list(card.options((4,) * 5).values()) == [0] * 8
    assert card.record("large_straight", (4,) * 5).total == card.total + 50


def test_a_first_kniffel_may_go_anywhere():
    assert len(Scorecard(KNIFFEL).options((4,) * 5)) == 13
