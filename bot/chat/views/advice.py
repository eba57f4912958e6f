"""Moves in words, and a hint."""

from bot.chat.views import text
from bot.locales import Language
from bot.locales.names import box_name, row_name
from bot.rules import Variant
from bot.rules.game import Game
from bot.strategy import Contest, Player, hints
from bot.strategy.choices import Choice, Keep, Score
from bot.strategy.hints import Aim
from bot.strategy.review import Position, chance_of


def hint(t: Language, strategy: Player, contest: Contest | None, game: Game) -> str:
    found = hints.hint(strategy, game.card, game.dice, game.rolls_left)
    rivals = tuple(game.cards[seat] for seat in game.in_play if seat != game.seat)
    position, lines = Position(game.card, rivals, game.dice, game.rolls_left), []
    for rank, (choice, value) in enumerate(found.moves, start=1):
        line = f"**{rank}.** {move(t, game.variant, choice)} → {t.decimal(value)}"
        if contest and rivals:
            percent = text.percent(chance_of(contest, position, choice))
            line += " · " + t("{percent}% to win", percent=percent)
        lines.append(line)
    return text.lines(
        t("💡 Good moves, with your estimated final score:")
        if game.variant.large
        else t("💡 The best moves, with your expected final score:"),
        *lines,
        text.small(_aim(t, game.variant, found.aim)) if found.aim else None,
        text.small(assumption(t, game.variant, ready=bool(contest))) if rivals else None,
    )


def assumption(t: Language, variant: Variant, *, ready: bool) -> str | None:
    if variant.large:
        return None
    if not ready:
        return t("Chances to win are not ready yet, so moves are judged by points alone.")
    return t("Chances to win assume perfect play by all from then on.")


def move(t: Language, variant: Variant, choice: Choice) -> str:
    match choice:
        case Score(row):
            return t("Score {row}", row=box_name(t, variant, row))
        case Keep(faces):
            return t("Keep {dice}", dice=text.faces(faces)) if faces else t("Roll all dice")


def _aim(t: Language, variant: Variant, aim: Aim) -> str:
    hand = row_name(t, variant, aim.row.id)
    if aim.row.upper:
        hand = t("{row} ({n} or more)", row=hand, n=hints.par(variant))
    return t(
        "The first aims at {hand}: a chance of {percent}% this turn.",
        hand=hand,
        percent=t.decimal(100 * aim.chance),
    )
