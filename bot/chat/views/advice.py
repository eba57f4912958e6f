"""A hint."""

from itertools import islice

from bot.chat.views import choices, text, why
from bot.locales import Language
from bot.rules import Variant
from bot.rules.game import Game
from bot.strategy import Contest, Player
from bot.strategy.choices import ranked
from bot.strategy.review import Position, chance_of

MOVES = 3


def hint(t: Language, strategy: Player, contest: Contest | None, game: Game) -> str:
    moves = ranked(strategy, game.card, game.dice, game.rolls_left)
    rivals = tuple(game.cards[seat] for seat in game.in_play if seat != game.seat)
    position, lines = Position(game.card, rivals, game.dice, game.rolls_left), []
    for rank, (choice, value) in enumerate(islice(moves.items(), MOVES), start=1):
        line = f"**{rank}.** {choices.move(t, position, choice)} → {t.decimal(value)}"
        if contest and rivals:
            percent = text.percent(chance_of(contest, position, choice))
            line += " · " + t("{percent}% to win", percent=percent)
        lines.append(line)
    return text.lines(
        t("Good moves, with your estimated final score:")
        if game.variant.large
        else t("The best moves, with your expected final score:"),
        *lines,
        why.explained(t, strategy, position),
        text.small(assumption(t, game.variant, ready=bool(contest))) if rivals else None,
    )


def assumption(t: Language, variant: Variant, *, ready: bool) -> str | None:
    if variant.large:
        return None
    if not ready:
        return t("Chances to win are not ready yet, so moves are judged by points alone.")
    return t("Chances to win assume perfect play by all from then on.")
