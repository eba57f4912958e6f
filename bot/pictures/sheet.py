"""What a scorecard says, line by line, whether it is then drawn or written as text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from bot.locales import Language
from bot.locales.names import row_name
from bot.pictures.palette import SEATS, SeatColour
from bot.rules import Scorecard, Variant
from bot.rules.moments import earned_bonus
from bot.rules.rows import Face, Row
from bot.rules.variants import YAHTZEE


class Part(StrEnum):
    ROW = auto()
    UPPER_SUM = auto()
    SUM = auto()
    TOTAL = auto()


class Cell(NamedTuple):
    text: str
    fresh: bool = False
    """Just filled."""
    progress: float | None = None
    """How much of the way to the bonus is done, unless it is out of reach."""


class Line(NamedTuple):
    part: Part
    label: str
    cells: tuple[Cell, ...]
    face: int | None = None


@dataclass(frozen=True, slots=True)
class Sheet:
    t: Language
    names: tuple[str, ...]
    cards: tuple[Scorecard, ...]
    marked: tuple[int, ...]
    """The seat on turn or, at the end, the winners."""
    fresh: tuple[int, ...]
    """The seats whose last entry is news."""
    out: tuple[int, ...]
    colours: tuple[SeatColour, ...] = SEATS
    leaders: tuple[int, ...] = ()
    """The seats that wear a crown."""

    def lines(self) -> list[Line]:
        return _lines(self)

    def _each_line(self) -> Iterator[Line]:
        t, variant = self.t, self.cards[0].variant
        yield from (self._row(row) for row in variant.rows if row.upper)
        upper = t("Sum (of {goal})", goal=variant.bonus_from)
        yield Line(Part.UPPER_SUM, upper, _numbers(card.upper_total for card in self.cards))
        yield Line(Part.SUM, t("Bonus"), tuple(map(self._bonus, range(len(self.cards)))))
        yield from (self._row(row) for row in variant.rows if not row.upper)
        if variant.joker_bonus:
            label = t("Extra {yahtzee}", yahtzee=row_name(t, variant, YAHTZEE))
            yield Line(Part.SUM, label, _numbers(card.extra_bonus or None for card in self.cards))
        yield Line(Part.TOTAL, t("Total"), _numbers(card.total for card in self.cards))

    def _row(self, row: Row) -> Line:
        points = tuple(card.points(row.id) for card in self.cards)
        fresh = tuple(seat for seat in self.fresh if self.cards[seat].entries[-1].row == row.id)
        return _row(self.t, self.cards[0].variant, row, points, fresh)

    def _bonus(self, seat: int) -> Cell:
        card = self.cards[seat]
        if card.upper_bonus:
            return Cell(f"+{card.upper_bonus}", seat in self.fresh and bool(earned_bonus(card)), 1)
        if not card.bonus_in_reach:
            return Cell("0")
        goal = card.variant.bonus_from
        return Cell(f"{card.upper_total}/{goal}", progress=card.upper_total / goal)


@lru_cache(maxsize=16)
def _lines(sheet: Sheet) -> list[Line]:
    """The picture and its alt text both need them."""
    return list(sheet._each_line())


@lru_cache(maxsize=2048)
def _row(
    t: Language, variant: Variant, row: Row, points: tuple[int | None, ...], fresh: tuple[int, ...]
) -> Line:
    face = row.pattern.face if isinstance(row.pattern, Face) else None
    return Line(Part.ROW, row_name(t, variant, row.id), _numbers(points, fresh), face)


def _numbers(values: Iterable[int | None], fresh: tuple[int, ...] = ()) -> tuple[Cell, ...]:
    return tuple(
        Cell("" if value is None else str(value), seat in fresh)
        for seat, value in enumerate(values)
    )
