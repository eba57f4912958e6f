"""The controls of a turn, on a board or in a retry."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from discord import ButtonStyle

from bot.chat.incoming.ids import Control, Menu
from bot.chat.views.context import RenderContext
from bot.chat.views.post import BLUE, GREEN, GREY, Component, button, menu
from bot.locales import Language
from bot.locales.names import row_name
from bot.rules import Scorecard
from bot.rules.dice import Dice
from bot.rules.game import Held, positions
from bot.rules.keeps import likely_rows, usual_keeps
from bot.rules.moments import row_for_five_alike

_LETTERS_OF_TWO = 33
"""Of two buttons side by side on a phone."""


class Hand(NamedTuple):
    card: Scorecard
    dice: Dice
    rolls_left: int
    held: Held
    by_hand: Held
    """Held since the last roll. No Keep button throws those."""


class Offers(NamedTuple):
    """What each control does."""

    hold: Callable[[int, bool], Control]
    roll: Control
    keep: Callable[[Held], Control]
    row: Callable[[str], Control]
    menu: Menu[str]


def rows(
    context: RenderContext, hand: Hand, offers: Offers, placeholder: str, extras: list[Component]
) -> list[list[Component]]:
    """Always two rows between the dice and the menu, so that those keep their places."""
    t, labels = context.t, _labels(context.t, hand.card, hand.dice)

    def score(row: str, style: ButtonStyle = GREY) -> Component:
        return button(labels[row], offers.row(row), style)

    if row := row_for_five_alike(hand.card, hand.dice):
        moves = [[score(row, GREEN)], [_roll(t, hand, offers, GREY)]]
    elif hand.rolls_left:
        likely = likely_rows(hand.card, hand.dice, hand.rolls_left)
        # A hand with a die to spare, such as a small straight, can still become a better one.
        used = (hand.card.variant.row(row).pattern.match(hand.dice) for row in likely)
        done = len(hand.dice) in map(len, used)
        finished = [score(row, GREEN if done else GREY) for row in likely]
        moves = [
            [_roll(t, hand, offers, GREY if done else BLUE), *finished],
            _keeps(hand, offers),
        ]
    else:
        (first, *beside), below = last_rows(t, hand.card, hand.dice)
        pays = hand.card.options(hand.dice)[first] or not below
        rest = [*map(score, below)] or [_roll(t, hand, offers, GREY)]
        moves = [[score(first, GREEN if pays else GREY), *map(score, beside)], rest]
    scores = [menu(offers.menu, labels.items(), placeholder)]
    return [_dice(context, hand, offers), *moves, scores, extras]


def last_rows(t: Language, card: Scorecard, dice: Dice) -> tuple[list[str], list[str]]:
    """The rows with a button after the last roll, on two lines that do not wrap on a phone."""
    likely, labels = likely_rows(card, dice, 0), _labels(t, card, dice)

    def fit(two: list[str]) -> bool:
        return sum(len(labels[row]) for row in two) <= _LETTERS_OF_TWO

    if fit(likely[1:]):
        return likely[:1], likely[1:]
    return (likely[:2], likely[2:]) if fit(likely[:2]) else (likely[:1], likely[1:2])


def _dice(context: RenderContext, hand: Hand, offers: Offers) -> list[Component]:
    buttons = []
    for die, face in enumerate(hand.dice):
        held = die in hand.held and hand.rolls_left > 0
        emoji, style = context.emojis.get((face, held)), GREEN if held else GREY
        # Never disabled: that would dim them when they matter most.
        buttons.append(button(str(face), offers.hold(die, not held), style, emoji=emoji))
    return buttons


def _roll(t: Language, hand: Hand, offers: Offers, style: ButtonStyle) -> Component:
    if not hand.rolls_left:
        return button(t("No rolls left"), offers.roll, disabled=True)
    if free := len(hand.dice) - len(hand.held):
        label = t("Roll {n} · {left} left", n=free, left=hand.rolls_left)
    else:
        label = t("All held · {left} left", left=hand.rolls_left)
    return button(label, offers.roll, style, disabled=not free)


def _keeps(hand: Hand, offers: Offers) -> list[Component]:
    """Their labels are so short that four fit on one line of a phone."""
    buttons = []
    for faces in usual_keeps(hand.card, hand.dice):
        keep = positions(hand.dice, faces, hand.by_hand)
        label = "".join(map(str, faces)) + "↻"
        buttons.append(button(label, offers.keep(keep), disabled=not hand.by_hand <= keep))
    return buttons


@lru_cache(maxsize=256)
def _labels(t: Language, card: Scorecard, dice: Dice) -> dict[str, str]:
    # Card order, not the most points first: that would put a worse move on top in many turns.
    options = sorted(card.options(dice).items(), key=lambda option: option[1] == 0)
    bonus = card.variant.extra_bonus(dice, has_yahtzee=card.has_yahtzee)
    extra = f" (+{bonus})" if bonus else ""
    return {row: f"{row_name(t, card.variant, row)} · {points}{extra}" for row, points in options}
