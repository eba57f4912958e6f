"""How each seat's chance to win went through a game. It assumes perfect play from each turn on."""

from itertools import pairwise
from typing import NamedTuple

from bot.rules.game import Game, Move
from bot.strategy.contest import Contest
from bot.strategy.review import replay


class Swing(NamedTuple):
    """A turn, with its player's chance before and after it."""

    move: Move
    before: float
    after: float


class Course(NamedTuple):
    by_round: list[list[float]]
    """Each seat's chances, at the start and after each round."""
    swing: Swing | None


def course(contest: Contest, game: Game) -> Course:
    seats = range(len(game.cards))
    even = [1 / len(seats)] * len(seats)
    turns: list[tuple[Move | None, list[float]]] = [(None, even)]
    by_round = {0: even}
    for move, cards in replay(game):
        if move.entry or not move.dice:
            found = dict(zip(cards, contest.chances(list(cards.values())), strict=True))
            turns.append((move, [found.get(seat, 0) for seat in seats]))
            by_round[max(move.round, *by_round)] = turns[-1][1]
    swings = (
        Swing(move, before[move.seat], after[move.seat])
        for (_, before), (move, after) in pairwise(turns)
        if move and move.entry
    )
    swing = max(swings, key=lambda swing: abs(swing.after - swing.before), default=None)
    return Course([[chances[seat] for chances in by_round.values()] for seat in seats], swing)
