"""Each language plays a game, keeps Discord's limits, and has no label that is cut."""

from dataclasses import replace
from functools import cache
from itertools import cycle

import pytest

from bot.chat.views import card, house_rules
from bot.cli import samples
from bot.locales import languages
from bot.locales.names import row_name
from bot.pictures import bracket, charts, confetti, league_table, podium, profile, scorecard
from bot.pictures.lettering import drawable, fitting, headings, length
from bot.rules import VARIANTS
from bot.rules.dice import Luck
from bot.rules.game import Game
from bot.storage.servers import House
from bot.tables.table import Phase
from tests.support.catalogs import discord_locale
from tests.support.limits import check_message
from tests.support.long_games import positions, table_of
from tests.support.sim_harness import alt_text, controls, options

SMALLEST = 22
"""Points in a picture that a phone shows at about a third of its size."""


@pytest.fixture
def cut(monkeypatch):
    """The texts of the test's pictures that did not fit, or only in tiny letters."""
    found = set()

    def watched_fitting(text, room, size, weight):
        font = fitting(text, room, size, weight)
        if length(text, font) > room or font.size < min(size, SMALLEST):
            found.add(text)
        return font

    def watched_headings(names, room, size):
        shown = headings(names, room, size)
        found.update(name for name, each in zip(names, shown, strict=True) if "…" in each)
        return shown

    for module in (bracket, charts, confetti, league_table, podium, profile, scorecard):
        monkeypatch.setattr(module, "fitting", watched_fitting)
        monkeypatch.setattr(module, "headings", watched_headings)
    for drawn_once in (scorecard.draw, scorecard._head, scorecard._line, scorecard._label):
        drawn_once.cache_clear()
    return found


def tables(variant):
    for names in ("A", "ABCDE"):
        game = Game.begin(variant, len(names), Luck(bytes(32), "fit"))
        yield table_of(names, variant, game=game, phase=Phase.PLAYING), game


@pytest.mark.parametrize(("code", "rules"), list(zip(languages(), cycle(VARIANTS))))
async def test_a_whole_game_and_its_review(sim, code, rules):
    t, variant = languages()[code], VARIANTS[rules]
    sim.locales[sim.red.id] = discord_locale(t)
    board = await sim.begin(sim.red, variant=rules)
    assert t("Round {n} of {rounds}", n=1, rounds=variant.rounds) in board.content
    await sim.press(sim.red, "hold")
    await sim.press(sim.red, "roll")
    assert row_name(t, variant, "ones") in options(board)[next(iter(variant.boxes))]
    result = await sim.play()
    ((total,),) = sim.sql("SELECT score FROM results")
    assert t("Final score: {points}", points=total) in result.content
    assert row_name(t, variant, "full_house") in alt_text(result)
    review = (await sim.press(sim.red, "review", on=result)).response
    assert controls(review, "verify")[0]["label"] == t("Verify")


def test_no_label_on_a_card_is_cut(t, cut):
    for variant in VARIANTS.values():
        names = [row_name(t, variant, row.id) for row in variant.rows]
        assert len(set(names)) == len(names)
        assert [drawable(name) for name in names] == [" ".join(name.split()) for name in names]
        for table, game in tables(variant):
            card.picture(t, table, game).make()
            written = card.as_text(t, table, game)
            assert [name for name in names if name not in written] == []
            assert max(map(len, written.splitlines())) <= 28
    assert cut == set()


def test_a_card_of_text_keeps_its_height_as_it_fills(t, strategies):
    variant = VARIANTS["yahtzee"]
    table = table_of("ABCDE", variant, phase=Phase.PLAYING)
    games = positions(strategies.ready(variant), 5, seed=1)[::20]
    cards = (card.as_text(t, replace(table, game=game), game) for game in games)
    assert len({each.count("\n") for each in cards}) == 1


def test_the_dialogs_keep_discords_limits(t):
    for variant in VARIANTS.values():
        lower = [row for row in variant.rows if not row.upper]
        for dialog in (
            house_rules.bonus_dialog(t, House(variant, "Ours")),
            house_rules.points_dialog(t, variant, lower),
        ):
            labels = [dialog.title, *(field.label for field in dialog.fields)]
            assert [label for label in labels if len(label) > 45] == []
            assert all(len(field.note) <= 100 for field in dialog.fields)


@pytest.mark.slow
def test_no_label_in_another_picture_is_cut(t, strategies, cut):
    for post in samples.every_kind(t, strategies.ready(VARIANTS["joker"]), {}, name="A").values():
        if post.upload:
            post.upload.make()
    assert cut <= {f"{t('Perfect')} {seat}" for seat in "ABCD"}  # five names are always shortened


@pytest.mark.slow
def test_every_message_keeps_discords_limits_with_the_worst_names(variant, strategies, monkeypatch):
    for slow in ("_turns", "play_alone", "review"):  # the games are the same in every language
        monkeypatch.setattr(samples, slow, cache(getattr(samples, slow)))
    for t in languages().values():
        for post in samples.every_kind(t, strategies.ready(variant), {}, name="*" * 32).values():
            rows = [{"components": row} for row in post.rows if row]
            check_message({"content": post.content, "components": rows})
