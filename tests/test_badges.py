"""Each badge that one game earns: a game that just does, and one that just does not."""

from dataclasses import replace
from datetime import date

import pytest

from bot import badges
from bot.rules import VARIANTS
from bot.rules.computers import Level
from bot.rules.dice import Luck
from bot.rules.game import Act, Game, Move
from bot.rules.scorecard import Entry
from bot.strategy.cache import StrategyCache
from bot.strategy.opponents import play_alone
from bot.strategy.review import review
from bot.tables.days import Day
from bot.tables.table import Seat
from tests.support.long_games import table_of

YAHTZEE, LUCK = VARIANTS["yahtzee"], Luck(bytes(32), "1")
ORDINARY = {
    "ones": "11123",
    "twos": "22213",
    "threes": "33312",
    "fours": "44412",
    "fives": "55512",
    "sixes": "66612",
    "three_of_a_kind": "11123",
    "four_of_a_kind": "11112",
    "full_house": "11122",
    "small_straight": "12346",
    "large_straight": "12345",
    "yahtzee": "12346",
    "chance": "12346",
}
"""223 points: 63 and the bonus, 8, 6, 25, 30, 40, 0 and 16."""
UPPER_75 = {"sixes": "66661", "fives": "55551", "ones": "11112"}


def game_of(*cards, kept=frozenset({0})):
    """Each turn has two rolls, and the second keeps a die unless told otherwise."""
    moves = []
    for round_, turns in enumerate(zip(*(card.items() for card in cards), strict=True), start=1):
        for seat, (row, digits) in enumerate(turns):
            dice = tuple(map(int, digits))
            moves += [
                Move(Act.ROLL, seat, round_, 1, (dice[0], 1, 2, 4, 6)),
                Move(Act.ROLL, seat, round_, 2, dice, kept),
                Move(Act.SCORE, seat, round_, 2, dice, entry=Entry(row, YAHTZEE.score(row, dice))),
            ]
    return Game.restore(YAHTZEE, len(cards), LUCK, moves)


@pytest.fixture
def earned(strategies):
    def earned(game, contest=None, **fields):
        table = replace(table_of("AB"[: len(game.cards)], YAHTZEE, game=game), **fields)
        found = review(strategies.ready(YAHTZEE), game, 0, contest)
        return set(badges.earned(badges.Played(table, game, 0, found, contest)))

    return earned


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, ""),
        ({"yahtzee": "11111"}, "yahtzee clean"),
        ({"yahtzee": "11111", "twos": "11134"}, "yahtzee"),
        ({"yahtzee": "11111", "ones": "11111"}, "yahtzee clean double"),
        (UPPER_75, "upper"),
        (UPPER_75 | {"ones": "11123"}, ""),
        # That makes 307 and 308 points. A quarter above the average of 245.87 is 307.3.
        (
            UPPER_75 | {"yahtzee": "11111", "three_of_a_kind": "66655", "chance": "12366"},
            "yahtzee clean upper",
        ),
        (
            UPPER_75 | {"yahtzee": "11111", "three_of_a_kind": "66655", "chance": "12466"},
            "yahtzee clean upper high",
        ),
    ],
)
def test_a_card(earned, changes, expected):
    assert earned(game_of(ORDINARY | changes)) == set(expected.split())


def test_five_alike_at_once_or_in_the_last_round(earned):
    lucky = ORDINARY | {"yahtzee": "11111"}
    last = {row: lucky[row] for row in sorted(lucky, key=lambda row: row == "yahtzee")}
    assert earned(game_of(lucky, kept=frozenset())) - earned(game_of(lucky)) == {"at_once"}
    assert earned(game_of(last)) - earned(game_of(lucky)) == {"last"}


def test_only_perfect_play_is_flawless_and_a_skip_spoils_it(earned, strategies):
    perfect, medium = (
        play_alone(strategies.ready(YAHTZEE), LUCK, Level(x)) for x in ("perfect", "medium")
    )
    skipped = replace(
        perfect, moves=(*perfect.moves[:-1], replace(perfect.moves[-1], act=Act.SKIP))
    )
    assert ["flawless" in earned(each) for each in (perfect, medium, skipped)] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(
    ("chance", "level", "expected"),
    [
        ("12345", Level.CHAMPION, {"champion", "photo"}),
        ("12335", Level.CHAMPION, {"champion"}),
        ("12346", Level.CHAMPION, set()),
        ("12335", Level.PERFECT, set()),
    ],
)
def test_a_win(earned, chance, level, expected):
    game = game_of(ORDINARY, ORDINARY | {"chance": chance})
    assert earned(game, seats=(Seat(1), Seat(None, computer=level))) == expected


@pytest.mark.parametrize(("par", "expected"), [(222, {"par"}), (223, set())])
def test_the_daily_score_must_be_beaten(earned, par, expected):
    assert earned(game_of(ORDINARY), event=Day(1, YAHTZEE, LUCK, date.min, par, 0, 1)) == expected


async def test_a_comeback_needs_a_chance_under_five_percent_and_a_rival_who_stays(
    earned, strategies_folder
):
    """Before the last round only a Yahtzee wins, which comes 4.6 times in 100."""
    contest = await StrategyCache(strategies_folder).get_contest(YAHTZEE)
    order = sorted(ORDINARY, key=lambda row: row == "yahtzee")
    own = {row: ORDINARY[row] for row in order} | {"yahtzee": "11111"}
    ahead, behind = (own | {"yahtzee": "12346", "chance": dice} for dice in ("66655", "11123"))
    game = game_of(own, ahead)
    assert "comeback" in earned(game, contest)
    assert "comeback" not in earned(game_of(own, behind), contest)
    left = Game.restore(YAHTZEE, 2, LUCK, (*game.moves[:-3], Move(Act.LEAVE, 1, 13)))
    assert "comeback" not in earned(left, contest)
