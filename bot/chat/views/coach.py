"""Stepping through a finished game, and trying its mistakes again. The ids hold all the state."""

from bot.chat.incoming import controls
from bot.chat.incoming.controls import Via
from bot.chat.views import advice, text, turn
from bot.chat.views.context import RenderContext
from bot.chat.views.post import BLUE, GREY, Component, Post, button
from bot.chat.views.review import better, done, gamble
from bot.locales import Language
from bot.rules.game import Held, to_bits
from bot.strategy.review import Decision, Position, Review
from bot.tables.table import Table


def step(
    context: RenderContext, table: Table, seat: int, review: Review, at: int, *, own: bool
) -> Post:
    t, decision, last = context.t, review.steps[at], len(review.steps) - 1
    if decision.gamble and decision.free:
        verdict = "🎯 " + gamble(t, decision, decision.gamble)
    elif decision.mistake:
        verdict = "❌ " + better(t, decision)
    else:
        verdict = t("✅ That was best.") if decision.free else t("There was no choice to make.")
    made = done(t, decision, None if own else text.name(t, table, seat))
    written, picture = context.position(table, seat, decision.position.card)
    content = text.lines(
        t("**Move {n} of {moves}**", n=at + 1, moves=last + 1),
        written,
        _situation(t, decision.position),
        f"→ {made}.",
        verdict,
    )
    mistake = next((n for n in range(at + 1, last + 1) if review.steps[n].mistake), at)
    buttons = [
        button(label, controls.ShowStep(table.id, seat, to, via), disabled=to == at)
        for label, to, via in (
            ("◀", max(at - 1, 0), Via.BACK),
            ("▶", min(at + 1, last), Via.ON),
            (t("Next mistake"), mistake, Via.MISTAKE),
        )
    ]
    return Post(content, [[*buttons, _summary(t, table, seat)]], picture)


def puzzle(
    context: RenderContext, table: Table, seat: int, review: Review, at: int, held: Held
) -> Post:
    t, (scorecard, _, dice, rolls_left) = context.t, review.steps[at].position
    offers = turn.Offers(
        hold=lambda die, _: controls.RetryHold(table.id, at, to_bits(held ^ {die})),
        roll=controls.RetryRoll(table.id, at, to_bits(held)),
        keep=lambda kept: controls.RetryKeep(table.id, at, to_bits(kept)),
        row=lambda row: controls.RetryRow(table.id, at, row),
        menu=controls.RetryScore(table.id, at),
    )
    hand = turn.Hand(scorecard, dice, rolls_left, held, held)
    solution = button(t("Solution"), controls.RetrySolution(table.id, at))
    return _retry(
        context,
        table,
        seat,
        review,
        at,
        t("What is the best move?"),
        turn.rows(context, hand, offers, t("Score…"), [solution]),
    )


def answer(
    context: RenderContext, table: Table, seat: int, review: Review, at: int, tried: Decision | None
) -> Post:
    """What a try was worth or, with none, the solution."""
    t, buttons, original = context.t, [], review.steps[at]
    if tried is None:
        said = text.lines(
            t("The best move: **{move}**.", move=advice.move(t, table.variant, original.best)),
            _in_the_game(t, original),
        )
    elif tried.mistake:
        said = t(
            "❌ {move}: that costs **{cost}**.",
            move=advice.move(t, table.variant, tried.made),
            cost=t.decimal(tried.cost),
        )
        buttons = [
            button(t("Try again"), controls.RetryHold(table.id, at, 0), BLUE),
            button(t("Solution"), controls.RetrySolution(table.id, at)),
        ]
    else:
        verdict = "🎯 " + gamble(t, tried, tried.gamble) if tried.gamble else t("✅ **Best!**")
        said = text.lines(verdict, _in_the_game(t, original))
    order = _order(review)
    for following in order[order.index(at) + 1 :][:1] if at in order else ():
        buttons.append(
            button(
                t("Next mistake"), controls.Retry(table.id, following), GREY if buttons else BLUE
            )
        )
    return _retry(context, table, seat, review, at, said, [[*buttons, _summary(t, table, seat)]])


def _retry(
    context: RenderContext,
    table: Table,
    seat: int,
    review: Review,
    at: int,
    said: str,
    rows: list[list[Component]],
) -> Post:
    t, position, order = context.t, review.steps[at].position, _order(review)
    written, picture = context.position(table, seat, position.card)
    title = (
        t("**Mistake {n} of {all}**", n=order.index(at) + 1, all=len(order))
        if at in order
        else None
    )
    return Post(text.lines(title, written, _situation(t, position), said), rows, picture)


def _order(review: Review) -> list[int]:
    return [review.steps.index(each) for each in review.mistakes]


def _in_the_game(t: Language, decision: Decision) -> str | None:
    made = done(t, decision, None)
    return text.small(
        t("In the game: {made}. That cost {cost}.", made=made, cost=t.decimal(decision.cost))
    )


def _situation(t: Language, position: Position) -> str:
    return t.plural(
        "Round {round}: **{dice}**, {n} roll left",
        "Round {round}: **{dice}**, {n} rolls left",
        position.rolls_left,
        round=position.round,
        dice=text.faces(position.dice),
    )


def _summary(t: Language, table: Table, seat: int) -> Component:
    return button(t("Summary"), controls.ReviewSummary(table.id, seat))
