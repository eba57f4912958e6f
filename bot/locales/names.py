"""What variants, rows and computers are called. A new variant's words go here."""

from bot.locales import Language, translatable
from bot.rules import Variant
from bot.rules.computers import Level
from bot.rules.rows import Alike, Anything, Face, Opposites, Pattern, Pips, Row, Run

VARIANT_NAMES = {
    "yahtzee": translatable("Yahtzee"),
    "yams": translatable("Yams"),
    "joker": translatable("Yahtzee with jokers"),
    "yatzy": translatable("Yatzy"),
    "kniffel": translatable("Kniffel"),
    "yacht": translatable("Yacht"),
}
_NOTES = {
    "kniffel": translatable(
        "This is the championship rule of the German box. Its other joker rules differ from "
        "source to source."
    ),
    "yacht": translatable("These are the rules of Nintendo's Clubhouse Games."),
    "yams": translatable(
        "Plus need not exceed Minus. Board Game Arena's Yams pays more for a Full House and "
        "the straights (40 + sum, 45, 50); this one does not."
    ),
}
_ROWS = {
    "ones": translatable("Ones"),
    "twos": translatable("Twos"),
    "threes": translatable("Threes"),
    "fours": translatable("Fours"),
    "fives": translatable("Fives"),
    "sixes": translatable("Sixes"),
    "plus": translatable("Plus"),
    "minus": translatable("Minus"),
    "one_pair": translatable("One pair"),
    "two_pairs": translatable("Two pairs"),
    "three_of_a_kind": translatable("Three of a kind"),
    "four_of_a_kind": translatable("Four of a kind"),
    "full_house": translatable("Full House"),
    "small_straight": translatable("Small straight"),
    "large_straight": translatable("Large straight"),
    "yahtzee": translatable("Yahtzee"),
    "chance": translatable("Chance"),
    "rigole": translatable("Rigole"),
}
_RENAMED_ROWS = {
    ("yatzy", "yahtzee"): translatable("Yatzy"),
    ("yams", "yahtzee"): translatable("in Yams|Yahtzee"),
    ("kniffel", "yahtzee"): translatable("Kniffel"),
    ("yacht", "yahtzee"): translatable("Yacht"),
    ("yacht", "chance"): translatable("Choice"),
}
"""What stands before a bar only tells translators where the word is used."""
LEVELS = {
    Level.EASY: translatable("Easy"),
    Level.MEDIUM: translatable("Medium"),
    Level.PERFECT: translatable("Perfect"),
    Level.CHAMPION: translatable("Champion"),
}


def variant_name(t: Language, variant: Variant) -> str:
    return t(VARIANT_NAMES[variant.id])


def variant_note(t: Language, variant: Variant) -> str | None:
    """What the rules page says besides that which the declaration shows."""
    return t(_NOTES[variant.id]) if variant.id in _NOTES else None


def row_name(t: Language, variant: Variant, row: str) -> str:
    return t(_RENAMED_ROWS.get((variant.id, row)) or _ROWS[row]).rpartition("|")[2]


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
