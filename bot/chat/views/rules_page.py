"""A variant's rules in words, made from its declaration."""

from bot.chat.views import text
from bot.locales import Language
from bot.locales.names import column_name, row_name, row_rule, variant_note
from bot.rules import Variant
from bot.rules.variants import YAHTZEE, Order


def explained(t: Language, variant: Variant) -> str:
    upper = [row_name(t, variant, row.id) for row in variant.rows if row.upper]
    bonus = t(
        "**Bonus**: {points} when these add up to {goal} or more",
        points=variant.bonus,
        goal=variant.bonus_from,
    )
    growth = t(", and {n} more for each point beyond", n=variant.bonus_growth)
    saved = t(
        "You roll {n} dice. Rolls that a turn does not use are saved for your later turns.",
        n=variant.dice,
    )
    return text.lines(
        text.small(text.unlike(t, variant)),
        saved if variant.saved_rolls else None,
        _columns(t, variant),
        t("**{first} to {last}**: the dice that show that face", first=upper[0], last=upper[-1]),
        bonus + (growth if variant.bonus_growth else ""),
        *(row_rule(t, variant, row) for row in variant.rows if not row.upper),
        text.small(_further_yahtzee(t, variant)),
        text.small(variant_note(t, variant)),
        text.small(t("“Sum” is the sum of all dice.")),
        text.small(t("This card is too large to solve, so hints and reviews are estimated."))
        if variant.large
        else None,
    )


def _columns(t: Language, variant: Variant) -> str | None:
    if variant.forced:
        return t("The card is filled from top to bottom, so each turn has one row.")
    if not variant.columns[1:]:
        return None
    names = ", ".join(column_name(t, variant, column) for column in variant.columns)
    said = t(
        "Each turn fills one box in one of the columns {names}. Each has its own bonus.",
        names=names,
    )
    if all(column.order is Order.FREE for column in variant.columns):
        return f"{said} " + t("A column's total, bonus included, counts that many times.")
    return f"{said} " + t("They are filled from the top, in any order, and from the bottom.")


def _further_yahtzee(t: Language, variant: Variant) -> str:
    yahtzee, points = row_name(t, variant, YAHTZEE), variant.joker_bonus
    if not points:
        return t(
            "There are no jokers, and no bonus for a further {yahtzee}. Dice that are all alike "
            "are no Full House.",
            yahtzee=yahtzee,
        )
    if variant.jokers:
        return t(
            "With the {yahtzee} row filled, five alike are a **joker**. They earn {points} bonus "
            "points unless that row holds 0, and must go in the upper row of their face. If that "
            "is filled, they go in any lower row at its full value or, with none open, in an upper "
            "row for 0.",
            yahtzee=yahtzee,
            points=points,
        )
    return t(
        "With the {yahtzee} row filled, five alike earn {points} bonus points unless that row "
        "holds 0. They are no joker, and must go in an empty row where they score or, with none, "
        "in any for 0.",
        yahtzee=yahtzee,
        points=points,
    )
