"""One player's scorecard."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from bot.errors import Refused
from bot.rules.dice import DICE, FACES, checked
from bot.rules.refusals import Illegal
from bot.rules.rows import Row
from bot.rules.variants import YAHTZEE, Variant


class Entry(NamedTuple):
    row: str
    points: int
    bonus: int = 0
    """What a further Yahtzee earned besides the points."""


@dataclass(frozen=True)
class Scorecard:
    """The rows filled so far, in the order of play.

    >>> from bot.rules import VARIANTS
    >>> card = Scorecard(VARIANTS["yams"]).record("plus", (6, 6, 5, 5, 4))
    >>> card.total
    26
    >>> card.options((2, 2, 2, 3, 3))["full_house"]
    42
    """

    variant: Variant
    entries: tuple[Entry, ...] = ()

    def points(self, row: str) -> int | None:
        """What a row holds, or None while it is open."""
        return self._filled.get(row)

    def options(self, dice: Iterable[int]) -> dict[str, int]:
        """The points for each row that is allowed now, in card order."""
        return self.variant.options(self._filled, checked(dice))

    def record(self, row: str, dice: Iterable[int]) -> "Scorecard":
        """A new card with the dice entered in that row."""
        dice = checked(dice)
        if self.variant.row(row).id in self._filled:
            raise Refused(Illegal.ROW_FILLED)
        options = self.options(dice)
        if row not in options:
            raise Refused(Illegal.JOKER_GOES_ELSEWHERE)
        bonus = self.variant.extra_bonus(dice, has_yahtzee=self.has_yahtzee)
        return Scorecard(self.variant, (*self.entries, Entry(row, options[row], bonus)))

    @property
    def full(self) -> bool:
        return len(self.entries) == len(self.variant.rows)

    @property
    def has_yahtzee(self) -> bool:
        return bool(self.points(YAHTZEE))

    @cached_property
    def upper_total(self) -> int:
        return sum(self._filled.get(row.id, 0) for row in self.variant.rows if row.upper)

    @property
    def upper_bonus(self) -> int:
        return self.variant.upper_bonus(self.upper_total)

    @property
    def extra_bonus(self) -> int:
        return sum(entry.bonus for entry in self.entries)

    @cached_property
    def total(self) -> int:
        """All points, bonuses included."""
        return sum(self._filled.values()) + self.upper_bonus + self.extra_bonus

    @cached_property
    def bonus_in_reach(self) -> bool:
        """Whether five alike in each open upper row would earn the bonus."""
        rows = [row for row in self.variant.rows if row.upper and row.id not in self._filled]
        return self.upper_total + sum(map(_most, rows)) >= self.variant.bonus_from

    @cached_property
    def _filled(self) -> dict[str, int]:
        return {entry.row: entry.points for entry in self.entries}


@cache
def _most(upper: Row) -> int:
    return max(upper.score((face,) * DICE) for face in FACES)
