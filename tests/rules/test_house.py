"""House rules, their keys and their records."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import records
from bot.chat.incoming import controls, ids
from bot.rules import VARIANTS, Invalid, Scorecard, house, house_rules
from bot.rules.dice import Luck
from bot.rules.game import Game
from bot.tables.table import Pace
from tests.support.cards import card_with
from tests.support.random_rules import random_rules

BGA = {"full_house": 40, "small_straight": 45, "large_straight": 50}


def test_kniffel_with_100_for_a_second_one():
    card = card_with(house_rules("kniffel", joker_bonus=100), yahtzee=22222, fours=44444)
    assert card.total == 170
    assert "full_house" not in card.options((3,) * 5)


def test_minus_is_no_row_where_a_further_kniffel_scores():
    ours = house_rules(
        "kniffel", add=["minus"], drop=["three_of_a_kind", "four_of_a_kind", "chance"]
    )
    assert card_with(ours, yahtzee=22222, sixes=66612).options((6,) * 5)["ones"] == 0


def test_yams_with_three_of_a_kind_and_chance():
    ours = house_rules("yams", add=["three_of_a_kind", "chance"], drop=["rigole"])
    lower = dict(list(Scorecard(ours).options((3, 3, 3, 5, 6)).items())[6:])
    assert list(lower.items()) == [
        *(("plus", 20), ("minus", -20), ("three_of_a_kind", 20), ("four_of_a_kind", 0)),
        *(("full_house", 0), ("small_straight", 0), ("large_straight", 0), ("yahtzee", 0)),
        ("chance", 20),
    ]


def test_yams_as_on_board_game_arena():
    ours = house_rules("yams", points=BGA)
    assert ours.score("full_house", (2, 2, 2, 3, 3)) == 52
    assert [ours.score(row, (1, 2, 3, 4, 5)) for row in ("small_straight", "large_straight")] == [
        45,
        50,
    ]


def test_yatzy_with_another_threshold_and_a_row_from_a_third_card():
    ours = house_rules("yatzy", bonus_from=70, add=["rigole"], drop=["one_pair"])
    assert (ours.upper_bonus(69), ours.upper_bonus(70)) == (0, 50)
    assert ours.score("rigole", (1, 1, 1, 1, 6)) == 50
    assert house_rules("yacht", add=["two_pairs"]).score("two_pairs", (6, 6, 5, 5, 4)) == 22


def test_equal_rules_are_one_value_however_they_were_made():
    assert house_rules("yams", bonus=30, points={"rigole": 50}) is VARIANTS["yams"]
    assert house_rules("yatzy", forced=True, bonus_from=42) is VARIANTS["forced"]
    assert house_rules("joker", joker_bonus=0) is VARIANTS["yahtzee"]
    one = house_rules("joker", add=["plus", "rigole"])
    other = house_rules(house_rules("yahtzee", add=["rigole"]).id, add=["plus"], joker_bonus=100)
    assert (one, hash(one), one.id) == (other, hash(other), other.id)
    assert house_rules(house_rules("yams", drop=["full_house"]).id, add=["full_house"]).id == "yams"


def test_a_key_means_the_same_in_every_release():
    ours = house_rules("yams", bonus=35, points=BGA, add=["chance"], drop=["rigole"])
    assert ours.id == "yams~ACM8AAEBAAAAASkuMzMB"


@settings(max_examples=60)
@given(st.randoms(use_true_random=True))
def test_a_key_gives_its_rules_back_and_fits_the_longest_id(random):
    ours = random_rules(random)
    assert house.variant_of(ours.id) == ours
    assert house_rules(**records.rules_of(ours)) == ours
    longest = controls.ThreadWithComputers(
        ours, Pace.RELAXED, 2**63 - 1, ",".join(["champion"] * 3)
    )
    assert len(longest.id) <= 100
    assert ids.parse(longest.id) == longest


@pytest.mark.parametrize(
    ("base", "changes", "named"),
    [
        ("poker", {}, "no variant 'poker'"),
        ("yams~AAAA", {}, "from 1 to 105"),
        ("yams~ä", {}, "no variant"),
        (VARIANTS["yams"], {}, "a variant's id"),
        ("yams", {"bonus": -1}, "from 0 to 200, got -1"),
        ("yams", {"bonus": 201}, "from 0 to 200"),
        ("yams", {"bonus": True}, "whole number"),
        ("yams", {"bonus": 3.5}, "whole number"),
        ("yams", {"bonus_from": 106}, "from 1 to 105"),
        ("yams", {"joker_bonus": 201}, "from 0 to 200"),
        ("yams", {"forced": "no"}, "True or False"),
        ("yams", {"points": {"rigole": 0}}, "from 1 to 200"),
        ("yams", {"points": {"chance": 5}}, "no lower row 'chance'"),
        ("yams", {"points": {"ones": 5}}, "no lower row 'ones'"),
        ("yams", {"drop": ["sixes"]}, "no lower row 'sixes'"),
        ("yams", {"add": ["plus"]}, "Cannot add 'plus'"),
        ("yams", {"add": ["castle"]}, "Cannot add 'castle'"),
        ("yams", {"add": ["chance"], "drop": ["chance"]}, "Cannot add 'chance'"),
        ("yams", {"add": ["chance", "one_pair"]}, "at most 15 rows, not 16"),
        ("kniffel", {"drop": ["yahtzee"]}, "needs the row 'yahtzee'"),
        ("triple", {"forced": True}, "one column"),
    ],
)
def test_rules_that_cannot_be_are_invalid(base, changes, named):
    with pytest.raises(Invalid, match=named):
        house_rules(base, **changes)


def test_a_record_carries_its_rules_and_they_cannot_be_swapped():
    game = Game.begin(house_rules("yams", points=BGA, forced=True), 1, Luck(bytes(32), "1"))
    while not game.over:
        game = game.score(*game.card.options(game.dice))
    record = json.loads(records.write(game, "a"))
    assert record["rules"] == {"base": "yams", "forced": True, "points": BGA}
    assert records.verify(json.dumps(record).encode()).game == game
    for swapped in ({"rules": record["rules"] | {"bonus": 31}}, {"variant": "yams"}):
        with pytest.raises(records.BadRecord, match='"rules" must be those of the variant'):
            records.verify(json.dumps(record | swapped).encode())
