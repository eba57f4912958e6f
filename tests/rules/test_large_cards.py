"""A forced order, columns, six dice and saved rolls."""

import pytest

from bot import records
from bot.rules import VARIANTS, Illegal, Refused, Scorecard, moments
from bot.rules.dice import Luck
from bot.rules.game import Game
from tests.support.cards import card_with

FORCED, MAXI, TRIPLE, COLUMNS = (VARIANTS[key] for key in ("forced", "maxi", "triple", "columns"))
LUCK, ANY = Luck(bytes(32), "1"), (1, 2, 2, 4, 6)


def reason(card, box):
    with pytest.raises(Refused) as refused:
        card.record(box, ANY)
    return refused.value.reason


def test_a_forced_card_offers_one_row_from_top_to_bottom():
    card, offered = Scorecard(FORCED), []
    assert reason(card, "twos") is Illegal.OUT_OF_ORDER
    while not card.full:
        (row,) = card.options(ANY)
        offered.append(row)
        card = card.record(row, ANY)
    assert offered == [row.id for row in VARIANTS["yatzy"].rows]


def test_the_outer_columns_are_filled_down_and_up():
    card = card_with(COLUMNS, **{"ones.1": 11123, "rigole.3": 11116, "fives.2": 55512})
    ordered = [box for box in card.options(ANY) if not box.endswith(".2")]
    assert (ordered, len(card.options(ANY))) == (["twos.1", "yahtzee.3"], 15)
    assert [reason(card, box) for box in ("threes.1", "ones.3", "fives.2", "fives", "fives.4")] == [
        *[Illegal.OUT_OF_ORDER] * 2,
        Illegal.ROW_FILLED,
        *[Illegal.UNKNOWN_ROW] * 2,
    ]


def test_each_column_earns_its_own_bonus_and_is_then_multiplied():
    third = {"sixes.3": 66666, "fives.3": 55555, "fours.3": 44123}
    card = card_with(TRIPLE, **{"sixes.1": 66666, "chance.2": 12346} | third)
    assert card.total == 30 + 2 * 16 + 3 * (63 + 35)
    assert moments.earned_bonus(card) == card.upper_bonus == 105
    assert card.options((3, 3, 3, 2, 2))["full_house.3"] == 25
    assert moments.earned_bonus(card.record("fives.1", (5, 5, 5, 5, 5))) == 0


def test_a_further_yahtzee_on_a_triple_card_is_no_joker_and_earns_nothing():
    card = card_with(TRIPLE, **{"yahtzee.3": 44444})
    assert card.options((4,) * 5)["full_house.1"] == 0
    assert moments.row_for_five_alike(card, (4,) * 5) == "yahtzee.2"
    assert card.record("yahtzee.2", (4,) * 5).total == 250


def test_unused_rolls_are_saved_for_their_own_player():
    game = Game.begin(MAXI, 2, LUCK).score("ones").roll().score("ones")
    assert (game.seat, game.rolls_left) == (0, 4)
    game = game.roll().roll().roll().roll()
    with pytest.raises(Refused, match="no rolls left"):
        game.roll()
    game = game.score("twos")
    assert game.rolls_left == 3
    assert game.score("twos").rolls_left == 2
    assert Game.restore(MAXI, 2, LUCK, game.moves).rolls_left == 3
    assert Game.begin(TRIPLE, 1, LUCK).score("ones.1").rolls_left == 2


def test_the_sixth_die_is_the_sixth_face_of_the_same_stream():
    five, six = Game.begin(TRIPLE, 1, LUCK), Game.begin(MAXI, 1, LUCK)
    assert (six.dice[:5], len(six.dice)) == (five.dice, 6)
    assert six.hold(range(5)).roll().dice == (*five.dice, five.roll().dice[0])
    with pytest.raises(Refused, match="all dice held"):
        six.hold(range(6)).roll()


@pytest.mark.parametrize("variant", [FORCED, MAXI, TRIPLE, COLUMNS], ids=lambda each: each.id)
def test_a_record_has_version_3_and_verifies(variant):
    game = Game.begin(variant, 5, LUCK)
    while not game.over:
        while game.rolls_left and game.round % 3 == 0:
            game = game.hold({0, variant.dice - 1}).roll()
        game = game.score(list(game.card.options(game.dice))[-1])
    record = records.write(game, "abcde")
    assert b'"version": 3' in record
    assert records.verify(record.decode().encode("utf-16")).game == game
    assert max(move.roll for move in game.moves) == (7 if variant is MAXI else 3)
