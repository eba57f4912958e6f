"""How many interactions a turn takes under optimal play, with and without Keep buttons."""

from itertools import pairwise

from benchmarks import header, line, preloaded
from bot.rules import VARIANTS, Scorecard
from bot.rules.computers import Level
from bot.rules.dice import Luck
from bot.rules.keeps import usual_keeps
from bot.strategy.opponents import play_alone

GAMES = 1000


def main() -> None:
    strategies = preloaded()
    header("Variant", "With Keep buttons", "Dice buttons alone")
    for variant in VARIANTS.values():
        with_keeps = without = 0
        for number in range(GAMES):
            game = play_alone(
                strategies.ready(variant), Luck(bytes(32), str(number)), Level.PERFECT
            )
            card = Scorecard(variant)
            for before, move in pairwise(game.moves):
                if move.entry:
                    card = card.record(move.entry.row, move.dice)
                elif move.roll > 1:
                    by_hand = len(move.kept ^ before.kept) + 1
                    without += by_hand
                    with_keeps += (
                        1 if move.kept_faces in usual_keeps(card, before.dice) else by_hand
                    )
        turns = GAMES * len(variant.rows)  # each ends with one pick from the Score menu
        line(variant.id, f"{1 + with_keeps / turns:.2f}", f"{1 + without / turns:.2f}")


if __name__ == "__main__":
    main()
