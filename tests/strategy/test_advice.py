"""Computer opponents, hints and reviews."""

from collections import Counter
from dataclasses import replace
from itertools import product
from statistics import mean

import pytest

from bot.rules import VARIANTS, Scorecard
from bot.rules.computers import Level
from bot.rules.dice import Luck
from bot.rules.game import Act, Game, Move
from bot.rules.scorecard import Entry
from bot.strategy.cache import StrategyCache
from bot.strategy.choices import Keep, Score, ranked
from bot.strategy.opponents import choose, play_alone, play_turn
from bot.strategy.reasons import reason
from bot.strategy.review import Position, outlooks, review, weigh
from tests.support.cards import EXPECTED

YAHTZEE = VARIANTS["yahtzee"]
ROLLS = Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=5))


def luck(number):
    return Luck(bytes(32), str(number))


def luck_of_first_roll(strategy, game, dice):
    *before, roll = game.moves
    rolled = replace(game, moves=(*before, replace(roll, dice=dice)))
    return review(strategy, rolled, 0).luck - review(strategy, replace(game, moves=before), 0).luck


def all_but(variant, open_row):
    dice = (1, 2, 2, 4, 6, 6)[: variant.dice]
    entries = (Entry(box, variant.score(box, dice)) for box in variant.boxes if box != open_row)
    return Scorecard(variant, tuple(entries))


@pytest.mark.slow
@pytest.mark.parametrize(("level", "average"), [("easy", 180), ("medium", 220), ("perfect", 246)])
def test_each_level_averages_about_its_target(strategies, level, average):
    games = [play_alone(strategies.ready(YAHTZEE), luck(n), Level(level)) for n in range(120)]
    assert mean(game.card.total for game in games) == pytest.approx(average, abs=9)


@pytest.mark.parametrize("level", Level)
def test_a_computer_makes_the_obvious_opening_moves(strategies, level):
    def opening(*dice):
        return choose(strategies.ready(YAHTZEE), level, Scorecard(YAHTZEE), dice, 2)

    assert isinstance(opening(1, 1, 2, 4, 6), Keep)
    assert opening(2, 3, 4, 5, 6) == Score("large_straight")
    assert opening(6, 6, 6, 6, 1) == Keep((6, 6, 6, 6))


@pytest.mark.parametrize("level", Level)
def test_a_computer_with_any_one_row_left_fills_it(strategies, variant, level):
    for box in list(variant.boxes)[-1 if variant.forced else 0 :: len(variant.columns)]:
        for dice in ((1, 1, 2, 4, 6, 6)[: variant.dice], (3,) * variant.dice):
            game = Game(luck(0), (all_but(variant, box),), seat=0, turn=1, rolls=1, dice=dice)
            assert play_turn(strategies.ready(variant), game, level).card.full


def test_a_hint_gives_the_best_move_and_the_chance_of_the_hand(strategies):
    position = strategies.ready(YAHTZEE), all_but(YAHTZEE, "large_straight"), (2, 3, 4, 5, 5), 2
    found, chance = reason(*position), 1 - (4 / 6) ** 2
    best = next(iter(ranked(*position).items()))
    assert best == (Keep((2, 3, 4, 5)), pytest.approx(position[1].total + 40 * chance))
    assert (found.row, found.figures[0]) == ("large_straight", pytest.approx(chance))


def test_a_hint_says_to_score_a_finished_hand(strategies):
    found = reason(strategies.ready(YAHTZEE), Scorecard(YAHTZEE), (6, 6, 6, 6, 6), 2)
    assert (found.better, found.figures[0]) == (Score("yahtzee"), 50)


def test_luck_and_losses_add_up_to_the_score_and_luck_evens_out(strategies, solved):
    """The sum holds for any table. Only a right one makes each roll a fair bet."""
    strategy = strategies.ready(solved)
    game = Game.begin(solved, 1, luck(0))
    for _ in range(3):
        game = play_turn(strategy, game, Level.EASY)
    lucks = [luck_of_first_roll(strategy, game, dice) * ways for dice, ways in ROLLS.items()]
    assert sum(lucks) / 6**5 == pytest.approx(0, abs=0.001)
    for number in range(8):
        game = play_alone(strategy, luck(number), Level.EASY)
        found = review(strategy, game, 0)
        assert found.expected + found.luck - found.lost == pytest.approx(game.card.total, abs=1e-6)
        expected, lucky, lost, _, unplayed = found.in_tenths()
        assert (expected + lucky - lost, unplayed) == (10 * game.card.total, 0)
        assert lucky / 10 == pytest.approx(found.luck, abs=0.11)
        assert found.lost == pytest.approx(sum(each.cost for each in found.decisions))
        assert outlooks(strategy, game, 0)[-1] == game.card.total


def test_the_perfect_player_loses_nothing_by_its_choices(strategies, solved):
    strategy = strategies.ready(solved)
    found = review(strategy, play_alone(strategy, luck(3), Level.PERFECT), 0)
    assert (found.lost, found.mistakes) == (0, [])
    assert found.expected == pytest.approx(EXPECTED[solved.id], abs=0.001)


def test_a_choice_costs_what_it_gives_up_against_the_known_best(strategies):
    opening = Move(Act.ROLL, 0, 1, 1, (6,) * 5)
    game = Game.restore(YAHTZEE, 1, luck(1), [opening]).score("ones")
    (mistake,) = review(strategies.ready(YAHTZEE), game, 0).mistakes
    assert (mistake.made, mistake.best) == (Score("ones"), Score("yahtzee"))
    assert 40 < mistake.cost < 60  # the Yahtzee's 50, give or take what each open row is worth


def test_a_review_names_the_costliest_choice_and_what_a_leaver_did_not_play(strategies):
    game = Game.begin(YAHTZEE, 2, luck(1)).score("yahtzee").leave(0)
    found = review(strategies.ready(YAHTZEE), game, 0)
    assert (found.mistakes[0].made, found.total) == (Score("yahtzee"), 0)
    assert 200 < found.unplayed < EXPECTED["yahtzee"] - 2.3  # the row alone is worth 4.6% of 50
    assert found.unplayed == pytest.approx(strategies.ready(YAHTZEE).expected_total(game.cards[0]))
    assert found.expected + found.luck - found.lost - found.unplayed == pytest.approx(0, abs=1e-6)


async def test_a_right_gamble_in_the_last_round_is_no_mistake_and_champion_takes_it(
    strategies, strategies_folder
):
    """Needing 30 of Chance, one throws the five away. That is worth 1.5 points less on average."""
    contest = await StrategyCache(strategies_folder).get_contest(YAHTZEE)
    strategy, card = strategies.ready(YAHTZEE), all_but(YAHTZEE, "chance")
    rival = Scorecard(YAHTZEE, (*card.entries, Entry("chance", 30)))
    position = Position(card, (rival,), (6, 6, 6, 6, 5), 1)
    found = weigh(strategy, contest, position, Keep((6, 6, 6, 6)))
    assert (found.cost, found.mistake) == (pytest.approx(1.5), False)
    assert found.gamble == pytest.approx((0, 1 / 12), abs=0.001)  # a six ties, which counts half
    assert weigh(strategy, None, position, found.made).mistake
    assert weigh(strategy, contest, position, Keep((5, 6, 6, 6))).mistake
    game = Game(luck(0), (rival, card), seat=1, turn=26, rolls=2, dice=position.dice)
    rolls = {
        level: len(play_turn(strategy, game, level, contest).moves) - 1
        for level in (Level.PERFECT, Level.CHAMPION)
    }
    assert rolls == {Level.PERFECT: 0, Level.CHAMPION: 1}
