"""What variants, rows and computers are called. A new variant's words go here."""

from bot.locales import Language, later
from bot.rules import Variant
from bot.rules.computers import Level
from bot.rules.rows import Alike, Anything, Face, Opposites, Pattern, Pips, Row, Run

VARIANT_NAMES = {
    "yahtzee": later("Yahtzee"),
    "yams": later("Yams"),
    "joker": later("Yahtzee with jokers"),
    "yatzy": later("Yatzy"),
}
_NOTES = {
    "yams": later(
        "Plus need not exceed Minus. Board Game Arena's Yams pays more for a Full House and "
        "the straights (40 + sum, 45, 50); this one does not."
    ),
}
_ROWS = {
    "ones": later("Ones"),
    "twos": later("Twos"),
    "threes": later("Threes"),
    "fours": later("Fours"),
    "fives": later("Fives"),
    "sixes": later("Sixes"),
    "plus": later("Plus"),
    "minus": later("Minus"),
    "one_pair": later("One pair"),
    "two_pairs": later("Two pairs"),
    "three_of_a_kind": later("Three of a kind"),
    "four_of_a_kind": later("Four of a kind"),
    "full_house": later("Full House"),
    "small_straight": later("Small straight"),
    "large_straight": later("Large straight"),
    "yahtzee": later("Yahtzee"),
    "chance": later("Chance"),
    "rigole": later("Rigole"),
}
_RENAMED_ROWS = {("yatzy", "yahtzee"): later("Yatzy")}
LEVELS = {Level.EASY: later("Easy"), Level.MEDIUM: later("Medium"), Level.PERFECT: later("Perfect")}


def variant_name(t: Language, variant: Variant) -> str:
    return t(VARIANT_NAMES[variant.id])


def variant_note(t: Language, variant: Variant) -> str | None:
    """What the rules page says besides that which the declaration shows."""
    return t(_NOTES[variant.id]) if variant.id in _NOTES else None


def row_name(t: Language, variant: Variant, row: str) -> str:
    return t(_RENAMED_ROWS.get((variant.id, row)) or _ROWS[row])


def row_rule(t: Language, variant: Variant, row: Row) -> str:
    """A row's declaration in words."""
    pips = {
        Pips.NONE: None,
        Pips.ALL: t("sum"),
        Pips.MATCHED: t("those dice"),
        Pips.NEGATIVE: "−" + t("sum"),
    }[row.pips]
    pays = " + ".join(str(part) for part in (row.fixed, pips) if part)
    return f"**{row_name(t, variant, row.id)}** ({_condition(t, row.pattern)}) → {pays}"


def _condition(t: Language, pattern: Pattern) -> str:
    match pattern:
        case Alike(sizes):
            return " + ".join(t("{n} alike", n=size) for size in sizes)
        case Run(runs):
            return " / ".join("".join(map(str, run)) for run in runs)
        case Opposites():
            return t("4 alike + the opposite face: 1–6, 2–5, 3–4")
        case Anything() | Face():
            return t("any dice")
