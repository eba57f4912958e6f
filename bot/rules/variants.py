"""The variants. Each is one declaration, from which everything else follows."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from types import MappingProxyType

from bot.errors import Refused
from bot.rules.dice import Dice, checked
from bot.rules.refusals import Illegal
from bot.rules.rows import FIVE_ALIKE, Alike, Anything, Face, Opposites, Pips, Row, Run

YAHTZEE = "yahtzee"


@dataclass(frozen=True, slots=True, eq=False)
class Variant:
    """A scorecard's rows and bonuses.

    >>> VARIANTS["yams"].score("rigole", (1, 1, 6, 1, 1))
    50
    >>> VARIANTS["yams"].upper_bonus(64)
    34
    """

    id: str
    rows: tuple[Row, ...]
    bonus: int
    bonus_from: int
    bonus_growth: int = 0
    """What each upper point beyond `bonus_from` adds to the bonus."""
    joker_bonus: int = 0
    """What a further Yahtzee earns. Any amount but 0 also limits the rows that it may take."""
    jokers: bool = True
    """Whether that further Yahtzee is a joker. If not, it must go in a row where it scores."""

    def row(self, row_id: str) -> Row:
        for row in self.rows:
            if row.id == row_id:
                return row
        raise Refused(Illegal.UNKNOWN_ROW)

    def score(self, row: str, dice: Iterable[int]) -> int:
        """What the dice earn in a row, jokers aside."""
        return self.row(row).score(checked(dice))

    def upper_bonus(self, upper_total: int) -> int:
        beyond = upper_total - self.bonus_from
        return self.bonus + self.bonus_growth * beyond if beyond >= 0 else 0

    def is_joker(self, filled: Container[str], dice: Dice) -> bool:
        return self.jokers and self._is_further_yahtzee(filled, dice)

    def options(self, filled: Container[str], dice: Dice) -> dict[str, int]:
        """The rows that may take the dice, in card order, with their points."""
        rows = [row for row in self.rows if row.id not in filled]
        joker = self.is_joker(filled, dice)
        points = _points(self, tuple(sorted(dice)), joker)
        if joker:
            own = [row for row in rows if row.pattern == Face(dice[0])]
            rows = own or [row for row in rows if not row.upper] or rows
        elif self._is_further_yahtzee(filled, dice):
            rows = [row for row in rows if points[row.id]] or rows
        return {row.id: points[row.id] for row in rows}

    def extra_bonus(self, dice: Dice, *, has_yahtzee: bool) -> int:
        """What the dice earn besides their row, on a card that has scored a Yahtzee or not."""
        return self.joker_bonus if has_yahtzee and FIVE_ALIKE.match(dice) else 0

    def _is_further_yahtzee(self, filled: Container[str], dice: Dice) -> bool:
        return bool(self.joker_bonus) and YAHTZEE in filled and bool(FIVE_ALIKE.match(dice))


@lru_cache(maxsize=2048)
def _points(variant: Variant, hand: Dice, joker: bool) -> dict[str, int]:
    """Every board asks this several times, and a variant has only 252 hands."""
    return {row.id: row.score(hand, joker=joker) for row in variant.rows}


_UPPER = tuple(
    Row(name, Face(face), pips=Pips.MATCHED)
    for face, name in enumerate(("ones", "twos", "threes", "fours", "fives", "sixes"), start=1)
)
_FOUR_OF_A_KIND = Row("four_of_a_kind", Alike((4,)), pips=Pips.ALL)
_SMALL_STRAIGHT = Row("small_straight", Run(((1, 2, 3, 4), (2, 3, 4, 5), (3, 4, 5, 6))), 30)
_LARGE_STRAIGHT = Row("large_straight", Run(((1, 2, 3, 4, 5), (2, 3, 4, 5, 6))), 40)
_YAHTZEE = Row(YAHTZEE, FIVE_ALIKE, 50)
_CHANCE = Row("chance", Anything(), pips=Pips.ALL)

_CLASSIC = Variant(
    "yahtzee",
    rows=(
        *_UPPER,
        Row("three_of_a_kind", Alike((3,)), pips=Pips.ALL),
        _FOUR_OF_A_KIND,
        Row("full_house", Alike((3, 2)), 25),
        _SMALL_STRAIGHT,
        _LARGE_STRAIGHT,
        _YAHTZEE,
        _CHANCE,
    ),
    bonus=35,
    bonus_from=63,
)
_YAMS = Variant(
    "yams",
    rows=(
        *_UPPER,
        Row("plus", Anything(), pips=Pips.ALL),
        Row("minus", Anything(), pips=Pips.NEGATIVE),
        _FOUR_OF_A_KIND,
        Row("full_house", Alike((3, 2)), 30, Pips.ALL),
        _SMALL_STRAIGHT,
        _LARGE_STRAIGHT,
        Row(YAHTZEE, FIVE_ALIKE, 50, Pips.ALL),
        Row("rigole", Opposites(), 50),
    ),
    bonus=30,
    bonus_from=60,
    bonus_growth=1,
)
_JOKER = replace(_CLASSIC, id="joker", joker_bonus=100)
_YATZY = Variant(
    "yatzy",
    rows=(
        *_UPPER,
        Row("one_pair", Alike((2,)), pips=Pips.MATCHED),
        Row("two_pairs", Alike((2, 2)), pips=Pips.MATCHED),
        Row("three_of_a_kind", Alike((3,)), pips=Pips.MATCHED),
        Row("four_of_a_kind", Alike((4,)), pips=Pips.MATCHED),
        Row("small_straight", Run(((1, 2, 3, 4, 5),)), 15),
        Row("large_straight", Run(((2, 3, 4, 5, 6),)), 20),
        Row("full_house", Alike((3, 2)), pips=Pips.ALL),
        _CHANCE,
        _YAHTZEE,
    ),
    bonus=50,
    bonus_from=63,
)
_KNIFFEL = replace(_CLASSIC, id="kniffel", joker_bonus=50, jokers=False)
_YACHT = Variant(
    "yacht",
    rows=(
        *_UPPER,
        _CHANCE,
        _FOUR_OF_A_KIND,
        Row("full_house", Alike((3, 2)), pips=Pips.ALL),
        replace(_SMALL_STRAIGHT, fixed=15),
        replace(_LARGE_STRAIGHT, fixed=30),
        _YAHTZEE,
    ),
    bonus=35,
    bonus_from=63,
)

VARIANTS: Mapping[str, Variant] = MappingProxyType(
    {variant.id: variant for variant in (_CLASSIC, _YAMS, _JOKER, _YATZY, _KNIFFEL, _YACHT)}
)
DEFAULT_VARIANT = _CLASSIC
