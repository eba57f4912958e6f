"""Tables for the tests of pure code, and a short way to take steps at them."""

from dataclasses import replace

from bot.rules import VARIANTS
from bot.rules.dice import Luck
from bot.rules.game import Game
from bot.tables import modes, turns, venues
from bot.tables.now import Now
from bot.tables.table import Phase, Seat, Table
from bot.tables.transition import advance, lapse, stay

RED, BLUE, GREEN = 1, 2, 3


class TopRow:
    """An autopilot that takes the first open row."""

    def play_turn(self, game, level):
        return game.score(self.best_row(game))

    def best_row(self, game):
        return next(iter(game.card.options(game.dice)))


def at(seconds):
    return Now(seconds, seconds)


def seat(who):
    return Seat(who, f"P{who}") if isinstance(who, int) else Seat(None, computer=who)


def lobby_of(*people, **fields):
    seats = tuple(map(seat, people))
    variant = VARIANTS["yahtzee"]
    table = Table(9, modes.TABLE, venues.CHANNEL, variant, 8, people[0], seats, bytes(32), 7)
    return replace(table, **fields)


def game_of(*people, played=0, **fields):
    """A table at which so many turns were played, all at second 0."""
    game = Game.begin(VARIANTS["yahtzee"], len(people), Luck(bytes(32), "1"))
    for _ in range(played):
        game = TopRow().play_turn(game, None)
    started = lambda table, _: replace(table, phase=Phase.PLAYING, game=game)  # noqa: E731
    return take(lobby_of(*people, **fields), 0, started)


def take(table, seconds, step=stay, *arguments, **named):
    """The table after its deadlines and a step, at that time."""
    table = advance(table, lambda *two: lapse(*two, TopRow()), at(seconds), TopRow())
    return advance(table, lambda *two: step(*two, *arguments, **named), at(seconds), TopRow())


def click(table, user_id=None):
    return turns.Click(user_id or table.on_turn.user_id, table.game.turn, table.game.rolls)
