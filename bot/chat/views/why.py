"""A position and its moves in words, and the sentence that says why one is better."""

from bot.chat.views import text
from bot.locales import Language, translatable
from bot.locales.names import box_name, row_name
from bot.rules import Variant
from bot.rules.variants import CHANCE
from bot.strategy.choices import NEGLIGIBLE, Choice, Keep, Score
from bot.strategy.prospects import par
from bot.strategy.reasons import Because, Reason
from bot.strategy.review import Decision, Position

_SENTENCES = {
    Because.AIM: translatable(
        "The chance of {row} this turn is {first}% with “{better}”, and {second}% with “{worse}”."
    ),
    Because.RISK: translatable(
        "The risk of a zero in {row} this turn is {first}% with “{better}”, and {second}% with "
        "“{worse}”."
    ),
    Because.BONUS: translatable(
        "The chance of the bonus is {first}% with “{better}”, and {second}% with “{worse}”."
    ),
    Because.PACE: translatable(
        "The upper bonus is worth {gap} points more to you after “{better}” than after “{worse}”."
    ),
    Because.ROLLS: translatable(
        "“{better}” uses fewer rolls than “{worse}”, and the saved ones are worth {gap} points "
        "later."
    ),
    Because.NOW: translatable(
        "This turn pays {first} on average with “{better}”, and {second} with “{worse}”."
    ),
    Because.LATER: translatable(
        "“{better}” leaves {first} more points for later rounds than “{worse}”."
    ),
    Because.TAKE: translatable(
        "{row} pays {first} now, and leaving it open is worth only {second}."
    ),
    Because.SAVE: translatable("{row} pays {first} now, but leaving it open is worth {second}."),
    Because.STRIKE: translatable(
        "Neither row pays now, but leaving {row} open is worth {second}, and {spent} only {first}."
    ),
}
_RISK_OF_CHANCE = translatable(
    "The risk of having to use {row} this turn is {first}% with “{better}”, and {second}% with "
    "“{worse}”."
)
_SAVE_CHANCE = translatable(
    "{row} pays {first} now, but as a fallback for a bad turn it adds {second} to the final score."
)
_SAVE_MINUS = translatable("{row} counts {first} now, but only {second} if it is left for later.")
_ONLY_AIM = translatable("With “{better}”, the chance of {row} this turn is {first}%.")
_SURE_POINTS = translatable("“{better}” pays {first} now, and “{worse}” only {second}.")
_SURE_OVER_AVERAGE = translatable(
    "“{better}” pays {first} now, and “{worse}” only {second} on average."
)
_TRADE = translatable("“{worse}” pays {second} more this turn, but {first} less in later rounds.")
_OPEN_ROW = translatable("Leaving {row} open instead of {spent} is worth {first} points later.")
_TRADE_OF_ROWS = translatable(
    "“{worse}” pays {second} more now, but leaving {row} open instead of {spent} is worth {first}."
)


def situation(t: Language, position: Position) -> str:
    return t.plural(
        "Round {round}: **{dice}**, {n} roll left",
        "Round {round}: **{dice}**, {n} rolls left",
        position.rolls_left,
        round=position.round,
        dice=text.faces(position.dice),
    )


def best(t: Language, decision: Decision) -> str:
    variant = decision.position.card.variant
    named = move(t, variant, decision.best)
    if variant.large:
        return t("The best move, by estimate: **{move}**.", move=named)
    return t("The best move: **{move}**.", move=named)


def costs(t: Language, decision: Decision) -> str:
    made = move(t, decision.position.card.variant, decision.made)
    return t("❌ {move}: that costs **{cost}**.", move=made, cost=cost_of(t, decision))


def cost_of(t: Language, decision: Decision) -> str:
    cost = t.decimal(decision.cost)
    return t("an estimated {points}", points=cost) if decision.position.card.variant.large else cost


def move(t: Language, variant: Variant, choice: Choice) -> str:
    match choice:
        case Score(row):
            return t("Score {row}", row=box_name(t, variant, row))
        case Keep(faces):
            return t("Keep {dice}", dice=text.faces(faces)) if faces else t("Roll all dice")


def bulb(t: Language, variant: Variant, reason: Reason | None) -> str | None:
    return reason and f"💡 {sentence(t, variant, reason)}"


def sentence(t: Language, variant: Variant, reason: Reason | None) -> str | None:
    if reason is None:
        return None
    first, second = _figures(t, variant, reason)
    return t(
        _template(variant, reason),
        better=move(t, variant, reason.better),
        worse=move(t, variant, reason.worse),
        row=_row(t, variant, reason),
        spent=_box(t, variant, reason.better),
        first=first,
        second=second,
        gap=_estimate(t, variant, reason.figures[0] - reason.figures[1]),
    )


def _template(variant: Variant, reason: Reason) -> str:
    trade = reason.figures[1] >= NEGLIGIBLE
    match reason.because, reason.better, reason.worse:
        case Because.AIM, _, _ if not reason.figures[1]:
            return _ONLY_AIM
        case Because.RISK, _, _ if reason.row == CHANCE:
            return _RISK_OF_CHANCE
        case Because.SAVE, _, Score(box) if variant.row(box).id == CHANCE:
            return _SAVE_CHANCE
        case Because.SAVE, _, _ if reason.figures[1] < 0:
            return _SAVE_MINUS
        case Because.NOW, Score(), worse:
            return _SURE_POINTS if isinstance(worse, Score) else _SURE_OVER_AVERAGE
        case Because.LATER, Score(), Score():
            return _TRADE_OF_ROWS if trade else _OPEN_ROW
        case Because.LATER, _, _ if trade:
            return _TRADE
    return _SENTENCES[reason.because]


def _row(t: Language, variant: Variant, reason: Reason) -> str | None:
    if reason.because not in (Because.AIM, Because.RISK):
        return _box(t, variant, reason.better if reason.because is Because.TAKE else reason.worse)
    name = row_name(t, variant, reason.row)
    if reason.because is Because.AIM and variant.row(reason.row).upper:
        return t("{row} ({n} or more)", row=name, n=par(variant))
    return name


def _box(t: Language, variant: Variant, choice: Choice) -> str | None:
    return box_name(t, variant, choice.row) if isinstance(choice, Score) else None


def _figures(t: Language, variant: Variant, reason: Reason) -> tuple[str, str]:
    first, second = reason.figures
    match reason.because:
        case Because.AIM | Because.RISK | Because.BONUS:
            return _percent(t, first), _percent(t, second)
        case Because.TAKE | Because.SAVE:
            return _points(t, first), _estimate(t, variant, second)
        case Because.STRIKE:
            return _estimate(t, variant, first), _estimate(t, variant, second)
        case Because.LATER:
            return _estimate(t, variant, first), _points(t, second)
        case _:
            return _points(t, first), _points(t, second)


def _percent(t: Language, chance: float) -> str:
    """What is merely unlikely must not read as impossible, nor the reverse."""
    whole = text.percent(chance)
    return (
        str(whole)
        if 0 < whole < 100 or abs(100 * chance - whole) < 0.05
        else t.decimal(100 * chance)
    )


def _points(t: Language, points: float) -> str:
    return text.number(round(points)) if round(points, 1) % 1 == 0 else t.decimal(points)


def _estimate(t: Language, variant: Variant, points: float) -> str:
    """On a large card, all that lies beyond this turn is the learned player's estimate."""
    return "≈" * variant.large + _points(t, points)
