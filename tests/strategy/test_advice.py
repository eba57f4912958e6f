"""Computer opponents, hints and reviews."""

from statistics import mean

import pytest

from bot.rules import VARIANTS, Scorecard
from bot.rules.computers import Level
from bot.rules.dice import Luck
from bot.rules.game import Game
from bot.strategy.choices import Keep, Score
from bot.strategy.hints import hint
from bot.strategy.opponents import choose, play_alone, play_turn
from bot.strategy.review import outlooks, review
from tests.support.cards import card_with

YAHTZEE = VARIANTS["yahtzee"]


def luck(number):
    return Luck(bytes(32), str(number))


def all_but(variant, open_row):
    return card_with(variant, **{row.id: 12246 for row in variant.rows if row.id != open_row})


@pytest.mark.parametrize(("level", "average"), [("easy", 180), ("medium", 220), ("perfect", 246)])
def test_each_level_averages_about_its_target(strategies, level, average):
    games = [play_alone(strategies.ready(YAHTZEE), luck(n), Level(level)) for n in range(200)]
    assert mean(game.card.total for game in games) == pytest.approx(average, abs=9)


@pytest.mark.parametrize("level", Level)
def test_a_computer_rerolls_a_poor_first_roll(strategies, level):
    assert isinstance(
        choose(strategies.ready(YAHTZEE), level, Scorecard(YAHTZEE), (1, 1, 2, 4, 6), 2), Keep
    )


@pytest.mark.parametrize("level", Level)
def test_a_computer_with_any_one_row_left_fills_it(strategies, variant, level):
    for row in variant.rows:
        for dice in ((1, 1, 2, 4, 6), (3, 3, 3, 3, 3)):
            game = Game(luck(0), (all_but(variant, row.id),), seat=0, turn=1, rolls=1, dice=dice)
            assert play_turn(strategies.ready(variant), game, level).card.full


def test_a_hint_gives_three_moves_and_the_chance_of_the_hand(strategies):
    card = all_but(YAHTZEE, "large_straight")
    found = hint(strategies.ready(YAHTZEE), card, (2, 3, 4, 5, 5), 2)
    chance = 1 - (4 / 6) ** 2
    assert len(found.moves) == 3
    assert found.moves[0] == (Keep((2, 3, 4, 5)), pytest.approx(card.total + 40 * chance))
    assert (found.aim.row.id, found.aim.chance) == ("large_straight", pytest.approx(chance))


def test_a_hint_says_to_score_a_finished_hand(strategies):
    found = hint(strategies.ready(YAHTZEE), Scorecard(YAHTZEE), (6, 6, 6, 6, 6), 2)
    assert (found.moves[0][0], found.aim) == (Score("yahtzee"), None)


def test_expectation_luck_and_losses_add_up_to_the_score(strategies, variant):
    strategy = strategies.ready(variant)
    for number in range(15):
        game = play_alone(strategy, luck(number), Level.EASY)
        found = review(strategy, game, 0)
        assert found.expected + found.luck - found.lost == pytest.approx(game.card.total, abs=1e-6)
        expected, lucky, lost, unplayed = found.in_tenths()
        assert (expected + lucky - lost, unplayed) == (10 * game.card.total, 0)
        assert lucky / 10 == pytest.approx(found.luck, abs=0.11)
        assert found.lost == pytest.approx(sum(each.cost for each in found.decisions))
        assert outlooks(strategy, game.card)[-1] == game.card.total


def test_the_perfect_player_loses_nothing_by_its_choices(strategies, variant):
    found = review(
        strategies.ready(variant), play_alone(strategies.ready(variant), luck(3), Level.PERFECT), 0
    )
    assert (found.lost, found.mistakes) == (0, [])


def test_a_review_names_the_costliest_choice_and_what_a_leaver_did_not_play(strategies):
    game = Game.begin(YAHTZEE, 2, luck(1)).score("yahtzee").leave(0)
    found = review(strategies.ready(YAHTZEE), game, 0)
    assert (found.mistakes[0].made, found.total) == (Score("yahtzee"), 0)
    assert found.unplayed == pytest.approx(strategies.ready(YAHTZEE).expected_total(game.cards[0]))
    assert found.expected + found.luck - found.lost - found.unplayed == pytest.approx(0, abs=1e-6)
