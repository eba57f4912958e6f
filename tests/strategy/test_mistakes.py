"""The kinds of mistake, and generated puzzles."""

import pytest

from bot.rules import VARIANTS, Scorecard
from bot.strategy import traps
from bot.strategy.choices import Keep, Score
from bot.strategy.mistakes import Kind, kind_of
from bot.strategy.review import Position, weigh

YAHTZEE = VARIANTS["yahtzee"]


@pytest.mark.parametrize(
    ("dice", "rolls_left", "made", "kind"),
    [
        ((6, 6, 6, 6, 1), 2, Score("sixes"), Kind.STOPPED),
        ((2, 3, 4, 5, 6), 1, Keep((2, 3, 4, 5)), Kind.ROLLED_ON),
        ((1, 1, 2, 3, 5), 0, Score("chance"), Kind.CHANCE),
        ((1, 1, 2, 3, 5), 0, Score("large_straight"), Kind.STRUCK),
        ((1, 2, 4, 5, 6), 0, Score("sixes"), Kind.BONUS),
        ((1, 1, 2, 2, 3), 0, Score("twos"), Kind.ROW),  # 57% for the bonus, instead of 60%
        ((2, 3, 4, 5, 6), 0, Score("small_straight"), Kind.ROW),
        ((2, 3, 4, 5, 5), 2, Keep((2, 3)), Kind.KEEP),
    ],
)
def test_each_kind(strategies, dice, rolls_left, made, kind):
    strategy, position = (
        strategies.ready(YAHTZEE),
        Position(Scorecard(YAHTZEE), (), dice, rolls_left),
    )
    assert weigh(strategy, None, position, made).mistake
    assert kind_of(strategy, position, made) is kind


def test_in_a_generated_position_the_natural_move_is_clearly_wrong(strategies, variant):
    strategy = strategies.ready(variant)
    found = [each for seed in range(4) if (each := traps.find(strategy, seed))]
    assert found or variant.forced
    for game, natural in found:
        position = Position(game.card, (), game.dice, game.rolls_left)
        assert weigh(strategy, None, position, natural).cost >= 3
    assert len({(game.card, game.dice) for game, _ in found}) == len(found)
