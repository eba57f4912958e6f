"""Every language keeps the texts' fields, and falls back to English."""

import re
from datetime import date
from string import Formatter

import polib
import pytest

from bot.chat.views import notices
from bot.errors import Denied, Refused
from bot.locales import in_context, language
from bot.locales.names import row_name
from bot.rules import VARIANTS, Illegal
from bot.rules.refusals import Unfit
from tests.support.catalogs import CATALOGS, source_texts, update


@pytest.fixture(params=CATALOGS, ids=lambda path: path.stem)
def catalog(request):
    return polib.pofile(str(request.param))


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def commands(text):
    return sorted(re.findall("`/[^`]+`", text))


def test_translations_keep_their_fields_and_the_commands_that_they_cite(catalog):
    forms = int(re.search(r"nplurals=(\d)", catalog.metadata["Plural-Forms"])[1])
    for entry in catalog.translated_entries():
        assert len(entry.msgstr_plural) == (forms if entry.msgid_plural else 0), entry.msgid
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            assert (fields(text), commands(text)) == (fields(entry.msgid), commands(entry.msgid))
            assert text.count("**") % 2 == 0, text


def test_a_rows_name_is_a_label_and_needs_no_case():
    named = [one for _, one, _ in source_texts() if re.search(r"\{(row|rows|spent)\}", one)]
    as_label = re.compile(r"“\{\w+\}”|^\{row\}(!|:| \()|: \{rows\}$|would be \{rows\}")
    bare = [text for text in named if re.search(r"\{(row|rows|spent)\}", as_label.sub("", text))]
    assert (len(named) > 20, bare) == (True, [])


def test_a_text_that_a_catalog_lacks_is_shown_in_english(t):
    assert t("A new text for {name}", name="Red") == "A new text for Red"
    assert t(in_context("row", "Pyramid")) == "Pyramid"
    assert [t.plural("{n} cat", "{n} cats", n) for n in (1, 21)] == ["1 cat", "21 cats"]


def test_make_words_keeps_what_applies_and_lists_what_is_missing(tmp_path):
    path = tmp_path / "pl.po"
    path.write_text(
        'msgid ""\nmsgstr "Plural-Forms: nplurals=3; plural=n%3;\\n"\n\n'
        'msgid "An old text"\nmsgstr "Stary"\n\nmsgid "Join"\nmsgstr "Graj"\n\n'
        'msgctxt "row"\nmsgid "Yatzy"\nmsgstr "Generał"\n',
        encoding="utf-8",
    )
    missing = update(path)
    kept = polib.pofile(str(path))
    assert {entry.msgstr for entry in kept.translated_entries()} == {"Graj", "Generał"}
    assert {"Yatzy", "Rematch", "leaderboard", "opponent"} <= set(missing)
    assert len(missing) == len(kept) - 2
    (nested,) = [entry for entry in kept if entry.msgid.startswith("Once “{row}” is filled")]
    assert len(nested.msgstr_plural) == 3
    assert kept.find("{whole}.{tenth}").comment == "A number with decimals."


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
