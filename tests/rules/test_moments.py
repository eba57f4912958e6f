"""Which moments of a game are big."""

from dataclasses import replace

import pytest

from bot.rules import VARIANTS, Scorecard, moments
from bot.rules.dice import Luck
from bot.rules.game import Act, Game, Move
from bot.rules.scorecard import Entry
from tests.support.cards import card_with

YAHTZEE = VARIANTS["yahtzee"]
SIXES = (6,) * 5


def race(*rounds):
    """A game in which the seats scored these points, round by round, and earned no bonus."""
    moves = [
        Move(Act.SCORE, seat, at + 1, entry=Entry(YAHTZEE.rows[-1 - at].id, each))
        for at, points in enumerate(rounds)
        for seat, each in enumerate(points)
    ]
    return Game.restore(YAHTZEE, len(rounds[0]), Luck(bytes(32), ""), moves)


def all_but(row, upper=0, lower=0):
    """A card with one open row."""
    rest = [each.id for each in YAHTZEE.rows if each.id != row]
    points = {rest[0]: upper, rest[-1]: lower}
    return Scorecard(YAHTZEE, tuple(Entry(each, points.get(each, 0)) for each in rest))


@pytest.mark.parametrize(
    ("variant", "filled", "row"),
    [
        ("yahtzee", {}, "yahtzee"),
        ("yahtzee", {"yahtzee": 11111}, None),
        ("yatzy", {"yahtzee": 12345}, None),
        ("joker", {"yahtzee": 11111}, "sixes"),
        ("joker", {"yahtzee": 12345, "sixes": 12346}, "large_straight"),
    ],
)
def test_five_alike_are_big_only_where_they_pay_as_such(variant, filled, row):
    card = card_with(VARIANTS[variant], **filled)
    assert moments.row_for_five_alike(card, SIXES) == row
    assert moments.row_for_five_alike(card, (6, 6, 6, 6, 5)) is None


def test_the_bonus_is_earned_by_one_entry():
    card, earned = Scorecard(YAHTZEE), []
    for row, face in (("sixes", 6), ("fives", 5), ("fours", 4), ("chance", 6), ("ones", 1)):
        card = card.record(row, (face,) * 5)
        earned.append(moments.earned_bonus(card))
    assert earned == [0, 0, 35, 0, 0]


def test_nobody_leads_while_all_are_level_and_a_leaver_never_does():
    assert moments.leaders(race((5, 5))) == ()
    assert moments.leaders(race((9, 5, 9))) == (0, 2)
    assert moments.leaders(replace(race((9, 5, 3)), out=(0,))) == (1,)


@pytest.mark.parametrize(
    ("rounds", "found"),
    [
        ([(5, 1), (1, 1)], None),
        ([(1, 1), (5, 1)], None),
        ([(1, 5), (5, 1)], None),
        ([(1, 5), (5, 1), (2, 1), (1, 1)], (0, 3)),
        ([(5, 1), (0, 9), (9, 0), (0, 9)], (1, 4)),
        ([(1, 5), (9,)], None),
    ],
)
def test_a_comeback_is_the_last_passing_in_a_whole_round(rounds, found):
    assert moments.comeback(race(*rounds)) == found


@pytest.mark.parametrize(("before", "late"), [(8, None), (9, 0)])
def test_a_lead_is_late_in_the_last_four_rounds(before, late):
    game = race(*[(0, 1)] * before, (20, 0))
    assert moments.late_lead(game, game.moves[-1]) == late
    assert moments.late_lead(game, game.moves[-2]) is None


@pytest.mark.parametrize(
    ("card", "target", "needed"),
    [
        (all_but("chance", lower=100), 117, 18),
        (all_but("chance", lower=100), 104, None),
        (all_but("chance", lower=100), 140, 41),
        (all_but("sixes", upper=51), 90, 12),
        (all_but("sixes", upper=51), 50, None),
    ],
)
def test_the_points_needed_count_the_bonus_that_they_bring(card, target, needed):
    assert moments.needed(card, target) == needed


def test_a_lead_that_the_next_move_has_undone_is_no_news():
    game = race(*[(1, 0)] * 9, (0, 20), (40,))
    assert moments.late_lead(game, game.moves[-2]) is None


def test_a_target_is_in_reach_up_to_the_rows_best_and_a_jokers_bonus():
    card = all_but("ones", upper=60, lower=50)
    assert [moments.can_pass(card, 110 + 35 + more) for more in (4, 5)] == [True, False]
    rest = (Entry(row.id, 50 * (row.id == "yahtzee")) for row in YAHTZEE.rows[1:])
    joker = Scorecard(VARIANTS["joker"], tuple(rest))
    assert [moments.can_pass(joker, 150 + more) for more in (4, 5)] == [True, False]
