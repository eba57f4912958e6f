"""How a game moves ratings."""

from bot.tables.ratings import Finish, Rating, rate


def test_the_winner_gains_what_an_equal_loser_loses():
    after = rate({}, [Finish(1, 1, False), Finish(2, 2, False)], contested=True)
    assert after[1].shown - 1000 == 1000 - after[2].shown > 0
    assert after[1].provisional


def test_tied_newcomers_are_treated_alike():
    after = rate(
        {}, [Finish(1, 1, False), Finish(2, 1, False), Finish(3, 3, False)], contested=True
    )
    assert after[1] == after[2]
    assert after[1].shown > 1000 > after[3].shown


def test_a_walkover_costs_the_leavers_and_earns_nobody_anything():
    before = {2: Rating(5, 8), 3: Rating(45, 8)}
    after = rate(
        before, [Finish(1, 1, False), Finish(2, 2, True), Finish(3, 3, True)], contested=False
    )
    assert after.keys() == {2, 3}
    assert after[2].mu < 5
    assert after[3].mu < 45


def test_one_person_is_not_rated():
    assert rate({}, [Finish(1, 1, False)], contested=True) == {}
