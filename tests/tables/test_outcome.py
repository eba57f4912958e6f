"""What a finished game is worth, by its values."""

import pytest

from bot.rules.computers import Level
from bot.tables import modes, turns
from bot.tables.modes import Counts
from bot.tables.outcome import History, settle
from bot.tables.recap import Honour
from tests.support.tables import BLUE, RED, game_of, take

PLAYED = game_of(RED, BLUE, played=26)
LOW, HIGH = sorted(card.total for card in PLAYED.game.cards)
(FIRST,) = PLAYED.game.winners


def test_the_higher_total_wins_and_is_rated_up():
    results, awards, ratings = settle(PLAYED, History())
    assert sorted((each.place, each.won, each.score) for each in results) == [
        (1, True, HIGH),
        (2, False, LOW),
    ]
    assert awards[FIRST].rating_moved == -awards[1 - FIRST].rating_moved > 0
    assert ratings.keys() == {RED, BLUE}


@pytest.mark.parametrize(
    ("history", "honours"),
    [
        (History(), (None, None)),
        (History(HIGH, {RED: HIGH, BLUE: HIGH}), (None, None)),
        (History(HIGH, {RED: LOW, BLUE: LOW}), (Honour.BEST, None)),
        (History(LOW - 1, {RED: 0, BLUE: 0}), (Honour.RECORD, Honour.BEST)),
    ],
)
def test_an_honour_needs_something_to_beat_and_only_the_highest_sets_a_record(history, honours):
    awards = settle(PLAYED, history).awards
    assert (awards[FIRST].honour, awards[1 - FIRST].honour) == honours


@pytest.mark.parametrize("fields", [{"hinted": True}, {"mode": modes.DAILY}])
def test_a_hinted_or_daily_game_earns_no_honour_and_no_rating(fields):
    results, awards, ratings = settle(game_of(RED, played=13, **fields), History(0, {RED: 0}))
    assert results[0].counts == (Counts.NOWHERE if fields.get("hinted") else Counts.DAILY_RANKING)
    assert (awards[0].honour, ratings) == (None, {})


def test_a_game_against_a_computer_and_a_walkover_earn_no_win():
    (alone,) = settle(game_of(RED, Level.EASY, played=26), History()).results
    assert (alone.won, alone.contested) == (False, False)
    walkover = settle(take(game_of(RED, BLUE, played=13), 0, turns.leave, BLUE), History())
    assert ([each.won for each in walkover.results], list(walkover.ratings)) == (
        [False] * 2,
        [BLUE],
    )
