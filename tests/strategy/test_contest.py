"""Chances to win, on cards of a few rows, against a plain recursion."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest

from bot.rules import VARIANTS, Invalid, Refused, Scorecard
from bot.rules.scorecard import Entry
from bot.strategy import solve, solve_contest
from bot.strategy.choices import Keep, Score, ranked
from bot.strategy.contest import champion_choice
from tests.support.cards import card_with


def shortened(variant_id, rows, bonus_from):
    variant = VARIANTS[variant_id]
    return replace(variant, rows=tuple(map(variant.row, rows.split())), bonus_from=bonus_from)


PLAIN = shortened("yahtzee", "ones twos full_house large_straight yahtzee chance", 7)
GROWING = shortened("yams", "twos threes minus rigole", 9)
JOKER = shortened("joker", "twos sixes large_straight yahtzee", 14)
KNIFFEL = shortened("kniffel", "twos four_of_a_kind full_house yahtzee", 6)
FORCED = replace(
    shortened("joker", "twos threes yahtzee chance", 10), columns=VARIANTS["forced"].columns
)
ALL = {"plain": PLAIN, "growing": GROWING, "joker": JOKER, "kniffel": KNIFFEL, "forced": FORCED}
BEFORE_CHANCE = card_with(
    PLAIN, ones=23456, twos=13456, full_house=12345, large_straight=11111, yahtzee=12345
)

contest_of = cache(solve_contest)


def finished(variant, total):
    first, *others = variant.rows[::-1]
    return Scorecard(variant, (Entry(first.id, total), *(Entry(row.id, 0) for row in others)))


@cache
def throws(keep):
    """Each hand that a keep can become, with its chance."""
    rolls = list(product(range(1, 7), repeat=5 - len(keep)))
    hands = Counter(tuple(sorted(keep + roll)) for roll in rolls)
    return {hand: count / len(rolls) for hand, count in hands.items()}


@cache
def parts(hand):
    return {keep for size in range(6) for keep in combinations(hand, size)}


def recursion(card, payoff):
    """What a keep is worth with so many rolls left, to a player who wants the best payoff."""

    @cache
    def after(card):
        return payoff(card.total) if card.full else recursion(card, payoff)((), 3)

    @cache
    def of_hand(hand, rolls_left):
        if rolls_left:
            return max(of_keep(keep, rolls_left) for keep in parts(hand))
        return max(after(card.record(row, hand)) for row in card.options(hand))

    @cache
    def of_keep(keep, rolls_left):
        if len(keep) == 5 and rolls_left:
            return of_hand(keep, 0)
        return sum(chance * of_hand(hand, rolls_left - 1) for hand, chance in throws(keep).items())

    return of_keep


def share(total, *rivals):
    return (total >= max(rivals)) / (1 + rivals.count(total))


def chance_row():
    """The chance of each sum in Chance. A die stays from 5 up, and then from 4 up."""
    last = np.array([0, 1, 1, 1, 1, 1, 1]) / 6
    second = np.array([0, 0, 0, 0, 1, 1, 1]) / 6 + last / 2
    die = np.array([0, 0, 0, 0, 0, 1, 1]) / 6 + second * 4 / 6
    return dict(enumerate((np.polynomial.Polynomial(die) ** 5).coef))


@pytest.mark.parametrize(
    ("card", "behind", "dice"),
    [
        (BEFORE_CHANCE, 24, (2, 4, 4, 5, 6)),
        (card_with(GROWING, twos=22213, minus=12345), 39, (1, 1, 3, 3, 6)),
        (card_with(JOKER, yahtzee=33333, twos=22134), 59, (2, 2, 2, 2, 6)),
        (card_with(JOKER, yahtzee=12345, twos=22134), 40, (6, 6, 6, 6, 6)),
        (card_with(KNIFFEL, yahtzee=33333, four_of_a_kind=13456), 50, (2, 2, 2, 2, 2)),
    ],
)
def test_the_last_turns_against_a_full_card_agree_with_a_plain_recursion(card, behind, dice):
    goal = card.total + behind
    contest, rivals = contest_of(card.variant), [finished(card.variant, goal)]
    worth = recursion(card, lambda total: share(total, goal))
    for rolls_left in (1, 2):
        expected = {keep: worth(keep, rolls_left) for keep in parts(dice)}
        assert contest.keep_chances(card, rivals, dice, rolls_left) == pytest.approx(
            expected, abs=5e-5
        )
    rows = contest.row_chances(card, rivals, dice)
    assert list(rows) == list(card.options(dice))
    assert max(rows.values()) == pytest.approx(worth(dice, 1), abs=5e-5)
    assert contest.keep_chances(card, rivals, dice, 0) == {dice: max(rows.values())}


def test_a_last_turn_between_a_full_card_and_one_yet_to_play_agrees_with_a_plain_recursion():
    sums, dice = chance_row(), (1, 3, 4, 5, 6)
    worth = recursion(
        BEFORE_CHANCE, lambda total: sum(odds * share(total, 23, to) for to, odds in sums.items())
    )
    chances = contest_of(PLAIN).keep_chances(
        BEFORE_CHANCE, [finished(PLAIN, 23), BEFORE_CHANCE], dice, 2
    )
    assert chances == pytest.approx({keep: worth(keep, 2) for keep in parts(dice)}, abs=5e-5)


def test_the_shown_chances_are_those_of_play_for_expected_score():
    wins = sum(odds * share(total, 25) for total, odds in chance_row().items())
    assert contest_of(PLAIN).chances([BEFORE_CHANCE, finished(PLAIN, 25)]) == pytest.approx(
        (wins, 1 - wins), abs=5e-5
    )


@pytest.mark.parametrize("variant", ALL.values(), ids=ALL)
def test_the_mean_of_the_distribution_is_the_expected_score(variant):
    contest, strategy, card = contest_of(variant), solve(variant), Scorecard(variant)
    for row in variant.rows:
        first, below = contest.forecast(contest.position(card))
        mean = np.diff(below) @ np.arange(first, first + len(below) - 1)
        # Curves are interpolated between knots, which lie far apart in a joker's long tail.
        tolerance = 0.1 if variant.joker_bonus else 0.05
        assert mean == pytest.approx(strategy.expected_total(card), abs=tolerance)
        card = card.record(row.id, (2, 2, 2, 3, 3))


def test_a_tie_is_shared_among_any_number_of_cards():
    contest, empty = contest_of(PLAIN), Scorecard(PLAIN)
    assert contest.chances([empty]) == pytest.approx([1])
    assert contest.chances([empty] * 5) == pytest.approx([0.2] * 5)
    cards = [finished(PLAIN, total) for total in (20, 19, 20, 20)]
    assert contest.chances(cards) == pytest.approx([1 / 3, 0, 1 / 3, 1 / 3])


def test_champion_gambles_when_only_that_can_win_and_stands_when_it_has_won():
    contest, dice = contest_of(PLAIN), (5, 5, 6, 6, 6)
    assert champion_choice(contest, BEFORE_CHANCE, [finished(PLAIN, 30)], dice, 1) == Keep((6,) * 3)
    assert champion_choice(contest, BEFORE_CHANCE, [finished(PLAIN, 30)], dice, 0) == Score(
        "chance"
    )
    assert champion_choice(
        contest, BEFORE_CHANCE, [finished(PLAIN, 25)], (3, 5, 6, 6, 6), 2
    ) == Score("chance")


@pytest.mark.parametrize("totals", [[], [-500], [900]], ids=["alone", "won", "lost"])
def test_a_decided_game_is_played_for_points(totals):
    contest, strategy, card = contest_of(PLAIN), solve(PLAIN), card_with(PLAIN, ones=11123)
    rivals = [finished(PLAIN, total) for total in totals]
    for dice, rolls_left in product(list(throws(()))[::5], range(3)):
        values = ranked(strategy, card, dice, rolls_left)
        move = champion_choice(contest, card, rivals, dice, rolls_left)
        assert values[move] == pytest.approx(max(values.values()), abs=0.001)


def test_impossible_questions_are_invalid():
    contest, card, dice = contest_of(PLAIN), Scorecard(PLAIN), (1, 2, 3, 4, 5)
    with pytest.raises(Invalid, match="rolls_left"):
        contest.keep_chances(card, [card], dice, 3)
    with pytest.raises(Invalid, match="5 dice"):
        contest.row_chances(card, [card], (1, 2, 3))
    with pytest.raises(Invalid, match="not joker"):
        contest.keep_chances(card, [Scorecard(JOKER)], dice, 2)
    with pytest.raises(Invalid, match="at least one"):
        contest.chances([])
    with pytest.raises(Refused, match="over"):
        contest.row_chances(finished(PLAIN, 20), [card], dice)
