"""Hints and reviews."""

from bot.chat import controls
from bot.chat.views import card, text
from bot.chat.views.post import Post, Upload, menu
from bot.locales import Language
from bot.locales.names import row_name
from bot.pictures.charts import Series, line_chart
from bot.rules import Variant
from bot.rules.game import Game
from bot.strategy import Strategy, hints
from bot.strategy.choices import Choice, Keep, Score
from bot.strategy.hints import PAR, Aim
from bot.strategy.review import Decision, Review, outlooks
from bot.tables.table import Table

COSTLIEST = 3


def hint(t: Language, strategy: Strategy, game: Game) -> str:
    found = hints.hint(strategy, game.card, game.dice, game.rolls_left)
    moves = (
        f"**{rank}.** {_advice(t, game.variant, move)} → {t.decimal(value)}"
        for rank, (move, value) in enumerate(found.moves, start=1)
    )
    return text.lines(
        t("💡 The best moves, with your expected final score:"),
        *moves,
        text.small(_aim(t, game.variant, found.aim)) if found.aim else None,
    )


def review(
    t: Language, table: Table, seat: int, found: Review, chart: Upload | None, reader_id: int
) -> Post:
    name = text.name(t, table, seat)
    other = None if table.seats[seat].user_id == reader_id else name
    expected, luck, lost, unplayed = (tenths / 10 for tenths in found.in_tenths())
    made, mistakes = len(found.decisions), found.mistakes
    best = made - len(mistakes)
    content = text.lines(
        t("**Review: {name}**", name=name),
        t("Expected with perfect play: {points}", points=t.decimal(expected)),
        t("Luck: {points}", points=text.signed(t.decimal(luck))),
        t("Choices: {points}", points=t.decimal(-lost)),
        t("Rounds not played: {points}", points=t.decimal(-unplayed)) if unplayed else None,
        t("**Final score: {points}**", points=found.total),
        "",
        t("Best moves: {best} of {made} ({share}%)", best=best, made=made, share=100 * best // made)
        if made
        else t("There was no decision to judge."),
        *(f"- {_mistake(t, table.variant, mistake, other)}" for mistake in mistakes[:COSTLIEST]),
    )
    seats = [(at, text.label(t, table, at)) for at in range(len(table.seats))]
    rows = [[menu(controls.ReviewSeat(table.id), seats, chosen=seat)]] if len(seats) > 1 else []
    return Post(content, rows, chart)


def outlook_chart(t: Language, table: Table, game: Game, strategy: Strategy) -> Upload:
    title = t("Expected final score")
    series = [
        Series(name, outlooks(strategy, scorecard))
        for name, scorecard in zip(card.drawn_names(t, table), game.cards, strict=True)
    ]
    courses = (f"{name}: {', '.join(f'{x:.0f}' for x in values)}" for name, values in series)
    alt_text = ". ".join((title, *courses))
    return Upload("review.png", lambda: line_chart(title, t("Round"), series, 0), lambda: alt_text)


def _advice(t: Language, variant: Variant, move: Choice) -> str:
    match move:
        case Score(row):
            return t("Score {row}", row=row_name(t, variant, row))
        case Keep(faces):
            return t("Keep {dice}", dice=text.faces(faces)) if faces else t("Roll all five")


def _aim(t: Language, variant: Variant, aim: Aim) -> str:
    hand = row_name(t, variant, aim.row.id)
    if aim.row.upper:
        hand = t("{row} ({n} or more)", row=hand, n=PAR)
    return t(
        "The first aims at {hand}: a chance of {percent}% this turn.",
        hand=hand,
        percent=t.decimal(100 * aim.chance),
    )


def _made(t: Language, variant: Variant, move: Choice, other: str | None) -> str:
    """What the reader did or, if one is named, another player."""
    match move:
        case Score(row_id):
            row = row_name(t, variant, row_id)
            if other:
                return t("{name} scored {row}", name=other, row=row)
            return t("you scored {row}", row=row)
        case Keep(faces):
            dice = text.faces(faces)
            if other and faces:
                return t("{name} kept {dice}", name=other, dice=dice)
            if other:
                return t("{name} kept nothing", name=other)
            return t("you kept {dice}", dice=dice) if faces else t("you kept nothing")


def _mistake(t: Language, variant: Variant, decision: Decision, other: str | None) -> str:
    match decision.best:
        case Score(row):
            best = t("Scoring {row}", row=row_name(t, variant, row))
        case Keep(faces):
            best = t("Keeping {dice}", dice=text.faces(faces)) if faces else t("Rolling all five")
    return t(
        "Round {n}, {dice}: {made}. {best} was worth {cost} more.",
        n=decision.round,
        dice=text.faces(decision.dice),
        made=_made(t, variant, decision.made, other),
        best=best,
        cost=t.decimal(decision.cost),
    )
