"""Every language is complete, current and within Discord's limits."""

import re
from datetime import date
from string import Formatter

import polib
import pytest

from bot.chat.views import notices
from bot.cli.samples import every_kind
from bot.errors import Denied, Refused
from bot.locales import language, languages
from bot.locales.names import row_name
from bot.rules import VARIANTS, Illegal
from bot.rules.refusals import Unfit
from tests.support.catalogs import CATALOGS, source_texts
from tests.support.limits import check_message


@pytest.fixture(params=CATALOGS, ids=lambda path: path.stem)
def catalog(request):
    return polib.pofile(str(request.param))


@pytest.fixture(params=languages().values(), ids=languages().keys())
def t(request):
    return request.param


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_no_translation_is_missing_or_outdated(catalog):
    translated = {entry.msgid: entry.msgid_plural for entry in catalog.translated_entries()}
    assert translated == source_texts(), "run `make words`, then translate"
    assert len(catalog) == len(translated)


def test_translations_keep_their_fields_and_cite_the_translated_commands(catalog):
    names = {entry.msgid: entry.msgstr for entry in catalog}
    for entry in catalog:
        cited = [names[name] for name in re.findall(r"`/yahtzee (\w+)`", entry.msgid)]
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            assert fields(text) == fields(entry.msgid), text
            assert re.findall(r"`/yahtzee (\w+)`", text) == cited


async def test_every_message_keeps_discords_limits_with_the_worst_names(t, variant, strategies):
    for post in every_kind(t, strategies.ready(variant), {}, name="*" * 32).values():
        rows = [{"components": row} for row in post.rows if row]
        check_message({"content": post.content, "components": rows})


def test_every_refusal_has_its_words(t):
    for reason in (*Illegal, *Denied, *set(Unfit) - {Unfit.NEEDS_ONE_COLUMN}):
        details = dict.fromkeys(["when", "least", "most", "each", "rows"], 1)
        assert notices.refusal(t, Refused(reason, **details)).content.endswith(".")


def test_german_uses_the_row_names_of_the_printed_pad():
    yahtzee = VARIANTS["yahtzee"]
    assert ", ".join(row_name(language("de"), yahtzee, row.id) for row in yahtzee.rows) == (
        "Einser, Zweier, Dreier, Vierer, Fünfer, Sechser, Dreierpasch, Viererpasch, Full House, "
        "Kleine Straße, Große Straße, Yahtzee, Chance"
    )


def test_plurals_and_decimals_follow_the_language():
    streak = ("🔥 Streak: {n} day", "🔥 Streak: {n} days")
    assert language("fr").plural(*streak, 0).endswith("0 jour")
    assert language("de").plural(*streak, 0).endswith("0 Tage")
    assert (language("de").decimal(-3.14), language("en-GB").decimal(-0.01)) == ("−3,1", "0.0")
    assert language("tlh").code == "en"


def test_dates_follow_the_language():
    first, later = date(2026, 3, 1), date(2026, 12, 26)
    assert [(t.day(first), t.day_and_year(later)) for t in map(language, ("en", "de", "fr"))] == [
        ("1 March", "26 December 2026"),
        ("1. März", "26. Dezember 2026"),
        ("1er mars", "26 décembre 2026"),
    ]
