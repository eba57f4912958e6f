"""The review of a game: how much of a score was luck, and what each choice cost."""

from dataclasses import dataclass

from bot.rules import Scorecard
from bot.rules.dice import ROLLS, Dice
from bot.rules.game import Act, Game
from bot.strategy.choices import Choice, Keep, Score, ranked
from bot.strategy.solver import Strategy

# A choice that costs less counts as best: it would read "0.0 more".
_NEGLIGIBLE = 0.05


@dataclass(frozen=True, slots=True)
class Decision:
    round: int
    dice: Dice
    made: Choice
    best: Choice
    cost: float


@dataclass(frozen=True, slots=True)
class Review:
    """`expected + luck - lost - unplayed` is the total."""

    total: int
    expected: float
    luck: float
    lost: float
    unplayed: float
    """What the open rows of an unfinished card were still worth."""
    decisions: list[Decision]

    @property
    def mistakes(self) -> list[Decision]:
        """The decisions that were not best, costliest first."""
        costly = [decision for decision in self.decisions if decision.cost >= _NEGLIGIBLE]
        return sorted(costly, key=lambda decision: decision.cost, reverse=True)

    def in_tenths(self) -> tuple[int, int, int, int]:
        """Expected, luck, lost and unplayed, rounded so that they still add up: luck gives way."""
        expected, lost, unplayed = (
            round(10 * x) for x in (self.expected, self.lost, self.unplayed)
        )
        return expected, 10 * self.total - expected + lost + unplayed, lost, unplayed


def review(strategy: Strategy, game: Game, seat: int) -> Review:
    """Follow a seat's expected final total: a roll moves it by luck, a choice only down."""
    card = Scorecard(game.variant)
    outlook = strategy.expected_score
    luck = lost = 0.0
    decisions = []
    dice: Dice = ()
    values: dict[Choice, float] = {}
    for move in game.moves:
        if move.seat != seat or not move.dice:
            continue
        if move.entry or move.roll > 1:
            made = Score(move.entry.row) if move.entry else Keep(move.kept_faces)
            cost = outlook - values[made]
            lost += cost
            outlook = values[made]
            if len(values) > 1 and move.act is not Act.SKIP:
                decisions.append(Decision(move.round, dice, made, next(iter(values)), cost))
        if move.entry:
            card = card.record(move.entry.row, move.dice)
        else:
            dice = tuple(sorted(move.dice))
            values = ranked(strategy, card, dice, ROLLS - move.roll)
            luck += max(values.values()) - outlook
            outlook = max(values.values())
    unplayed = 0 if card.full else outlook - card.total
    return Review(card.total, strategy.expected_score, luck, lost, unplayed, decisions)


def outlooks(strategy: Strategy, card: Scorecard) -> list[float]:
    """A card's expected final total at the start and after each of its rounds."""
    return [
        strategy.expected_total(Scorecard(card.variant, card.entries[:rounds]))
        for rounds in range(len(card.entries) + 1)
    ]
