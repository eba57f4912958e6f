"""The languages. English is the source text; each other one is a `.po` file in this folder."""

import gettext
import io
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache
from importlib.resources import files

import polib


@dataclass(frozen=True, eq=False)
class Language:
    """Called `t` by custom: `t("Round {n}", n=4)`. Values go in after the lookup, as they are."""

    code: str
    name: str
    catalog: gettext.NullTranslations

    def __call__(self, text: str, /, **values: object) -> str:
        return self.catalog.gettext(text).format(**values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self.catalog.ngettext(one, many, n).format(n=n, **values)

    def decimal(self, number: float, places: int = 1) -> str:
        t = self
        whole, tenth = f"{number:z.{places}f}".replace("-", "−").split(".")
        return t("{whole}.{tenth}", whole=whole, tenth=tenth)

    def day(self, day: date) -> str:
        """A plural, since French writes the first of a month unlike the others."""
        t = self
        return t.plural("{n} {month}", "{n} {month}", day.day, month=t(_MONTHS[day.month - 1]))

    def month(self, day: date) -> str:
        t = self
        return t("{month} {year}", month=t(_MONTHS[day.month - 1]), year=day.year)

    def day_and_year(self, day: date) -> str:
        t = self
        return t("{day} {year}", day=t.day(day), year=day.year)


ENGLISH = Language("en", "English", gettext.NullTranslations())


def translatable(text: str) -> str:
    """Mark a text for the catalogs where the language is not known yet."""
    return text


_MONTHS = (
    translatable("January"),
    translatable("February"),
    translatable("March"),
    translatable("April"),
    translatable("May"),
    translatable("June"),
    translatable("July"),
    translatable("August"),
    translatable("September"),
    translatable("October"),
    translatable("November"),
    translatable("December"),
)


@cache
def languages() -> Mapping[str, Language]:
    """Compiled in memory, so that there is no build step to forget."""
    found = {ENGLISH.code: ENGLISH}
    for file in sorted(files(__name__).iterdir(), key=str):
        if file.name.endswith(".po"):
            source = polib.pofile(file.read_text(encoding="utf-8"))
            catalog = gettext.GNUTranslations(io.BytesIO(source.to_binary()))
            code = file.name.removesuffix(".po").replace("_", "-")
            found[code] = Language(code, source.metadata["X-Language-Name"], catalog)
    return found


def language(locale: str) -> Language:
    """The closest language to one of Discord's locales, such as `de` or `pt-BR`."""
    known = languages()
    return known.get(locale) or known.get(locale.partition("-")[0], ENGLISH)
