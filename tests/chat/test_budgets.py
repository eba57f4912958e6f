"""How many words and controls a screen may have, in English and for three people."""

import re
from itertools import product
from statistics import median

import pytest

from bot.badges import BADGES
from bot.chat.views import help_pages
from bot.chat.views.context import RenderContext
from bot.chat.views.table import draw
from bot.locales import ENGLISH
from bot.rules import VARIANTS
from bot.tables import venues
from bot.tables.now import Now
from bot.tables.table import Pace, Phase
from tests.support.long_games import fullest_recap, positions, shown, table_of
from tests.support.sim_harness import actions

NAMES = ("Red", "Blue", "Green")
YAHTZEE = VARIANTS["yahtzee"]


def words(content):
    return len(re.findall(r"[^\W\d_]{2,}", content))


def size(post):
    return words(post.content), sum(map(len, post.rows))


def within(found, most_words, most_controls):
    return found[0] <= most_words and found[1] <= most_controls


@pytest.mark.parametrize("pace", Pace)
def test_a_lobby(variant, pace):
    assert within(size(shown(ENGLISH, table_of(NAMES, variant, pace=pace))), 20, 4)


@pytest.mark.parametrize("pace", Pace)
@pytest.mark.parametrize(("venue", "controls"), [(venues.CHANNEL, 11), (venues.CHAT, 12)])
def test_the_median_board(strategies, pace, venue, controls):
    table = table_of(NAMES, YAHTZEE, pace=pace, venue=venue)
    *games, _ = positions(strategies.ready(YAHTZEE), 3, seed=1)
    sizes = [size(shown(ENGLISH, table, game)) for game in games if game.rolls == 1]
    assert within([median(each) for each in zip(*sizes, strict=True)], 12, controls)


def test_the_fullest_result(strategies):
    ends = (positions(strategies.ready(YAHTZEE), 3, seed)[-1] for seed in range(6))
    results = [shown(ENGLISH, table_of(NAMES, YAHTZEE), game) for game in ends]
    assert any("Comeback in" in each.content for each in results)
    assert all(within(size(each), 22, 4) for each in results)


@pytest.mark.parametrize("people", [1, 2, 3])
def test_the_fullest_result_with_new_badges(strategies, people):
    ends = (positions(strategies.ready(YAHTZEE), 3, seed)[-1] for seed in range(6))
    for game, badge in product(ends, BADGES):
        table = table_of(NAMES, YAHTZEE, game=game, phase=Phase.FINISHED)
        new = dict.fromkeys(range(people), ("yahtzee", badge.id))
        recap = fullest_recap(table)._replace(badges=new)
        result = draw(RenderContext(ENGLISH, {}, (), Now(0, 0)), table, recap)
        assert (result.content.count("🎖️"), result.content.count(badge.name)) == (1, people)
        assert within(size(result), 22, 4)


@pytest.mark.parametrize("dice", [(1, 2, 3, 4, 6), (6,) * 5])
async def test_a_daily_games_result(sim, dice):
    sim.rig(dice)
    result = await sim.play(on=(await sim.slash(sim.red, "daily")).response)
    assert "Streak" in result.content
    assert within((words(result.content), len(actions(result))), 25, 3)


def test_the_helps_pages():
    assert within(size(help_pages.page(ENGLISH, help_pages.FIRST_PAGE)), 60, 4)
    others = (help_pages.page(ENGLISH, key) for key in help_pages.PAGES if key not in VARIANTS)
    assert all(within(size(each), 70, 4) for each in others)
