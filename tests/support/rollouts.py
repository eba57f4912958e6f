"""A reason's figures, counted in simulated play. Only the choice of each move is the solver's."""

import random
from math import sqrt
from statistics import fmean, stdev

from bot.rules import Scorecard
from bot.rules.dice import FACES, ROLLS
from bot.rules.scorecard import Entry
from bot.strategy.choices import Keep, ranked
from bot.strategy.prospects import par
from bot.strategy.reasons import Because

OF_THIS_TURN = (Because.AIM, Because.RISK, Because.NOW)


class Rollouts:
    def __init__(self, strategy, seed=0):
        self.strategy, self.variant, self.pick = strategy, strategy.variant, random.Random(seed)

    def turn(self, card, dice, left, move):
        """The card after the turn, its last dice, and the rolls that it saved."""
        while isinstance(move, Keep):
            thrown = self.pick.choices(FACES, k=self.variant.dice - len(move.faces))
            dice, left = (*move.faces, *thrown), left - 1
            move = next(iter(ranked(self.strategy, card, dice, left)))
        return card.record(move.row, dice), dice, left * self.variant.saved_rolls

    def game(self, card, saved):
        while not card.full:
            card, _, saved = self.turn(card, (), ROLLS + saved, Keep(()))
        return card

    def once(self, position, reason):
        """One sample of each figure that the reason's sentence shows."""
        card, dice, left = position
        ends = [self.turn(card, dice, left, move) for move in (reason.better, reason.worse)]
        paid = [self._paid(after) for after, _, _ in ends]
        match reason.because:
            case Because.AIM:
                return [self._has_hand(reason.row, last) for _, last, _ in ends]
            case Because.RISK:
                return [self._missed(reason.row, after) for after, _, _ in ends]
            case Because.NOW:
                return paid
            case Because.BONUS:
                finals = (self.game(after, 0) for after, _, _ in ends)
                return [each.upper_total >= self.variant.bonus_from for each in finals]
            case Because.LATER:
                one, other = (self._total(end) - n for end, n in zip(ends, paid, strict=True))
                return [one - other, paid[1] - paid[0]]
            case Because.TAKE | Because.SAVE:
                at = int(reason.because is Because.SAVE)
                left_open = self.game(card, ends[at][2]).total
                return [paid[at], left_open - (self._total(ends[at]) - paid[at])]
            case Because.STRIKE:
                both = Scorecard(self.variant, (*ends[0][0].entries, ends[1][0].entries[-1]))
                rest = self.game(both, ends[0][2]).total
                return [self._total(end) - rest for end in reversed(ends)]
            case Because.ROLLS:
                return [self._total(end) - self._total((*end[:2], 0)) for end in ends]
            case Because.AHEAD | Because.BEHIND:
                at = int(reason.because is Because.BEHIND)
                after, last, _ = ends[at]
                face = self.variant.row(after.entries[-1].row).pattern.face
                return [last.count(face), (-1) ** at * self._over_par(after, face)]

    def deviations(self, position, reason, times):
        """For each figure: by how much the counted mean differs, and its standard error."""
        samples = zip(*(self.once(position, reason) for _ in range(times)), strict=True)
        found = []
        for figure, each in zip(reason.figures, samples, strict=True):
            is_chance = isinstance(each[0], bool)
            spread = sqrt(max(figure * (1 - figure), 0)) if is_chance else stdev(each)
            found.append((fmean(each) - figure, spread / sqrt(times)))
        return found

    def _total(self, end):
        return self.game(end[0], end[2]).total

    def _paid(self, card):
        box, points, extra = card.entries[-1]
        return points * self.variant.weight(box) + extra

    def _has_hand(self, row_id, dice):
        row = self.variant.row(row_id)
        if row.upper:
            return dice.count(row.pattern.face) >= par(self.variant)
        return bool(row.pattern.match(dice))

    def _missed(self, row_id, card):
        box, points, extra = card.entries[-1]
        return (
            self.variant.row(box).id == row_id and not extra and (row_id == "chance" or not points)
        )

    def _over_par(self, card, face):
        """The points still to come, less those of a card with par in the same box."""
        box, _, extra = card.entries[-1]
        at_par = Entry(box, par(self.variant) * face, extra)
        even = Scorecard(self.variant, (*card.entries[:-1], at_par))
        one, other = (self.game(each, 0).total - self._paid(each) for each in (card, even))
        return one - other
