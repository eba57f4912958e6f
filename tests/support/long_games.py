"""Every message of whole games, drawn with no bot."""

from dataclasses import replace

from bot.chat.views.context import RenderContext
from bot.chat.views.table import draw
from bot.rules.computers import Level
from bot.rules.dice import Luck
from bot.rules.game import Game
from bot.strategy.opponents import play_turn
from bot.tables.now import Now
from bot.tables.recap import Award, Honour, Recap
from bot.tables.table import Pace, Phase, Seat
from tests.support.tables import lobby_of


def table_of(names, variant, **fields):
    seats = tuple(Seat(at, name, "user") for at, name in enumerate(names, start=1))
    return replace(lobby_of(1), seats=seats, variant=variant, **fields)


def positions(strategy, seats, seed):
    """A game after each of its rolls, and at its end."""
    game = Game.begin(strategy.variant, seats, Luck(bytes(32), str(seed)))
    while not game.over:
        game = play_turn(strategy, game, Level.PERFECT)
    ends = [at + 1 for at, move in enumerate(game.moves) if move.act == "roll"]
    return [*(Game.restore(game.variant, seats, game.luck, game.moves[:n]) for n in ends), game]


def fullest_recap(table):
    """A record, personal bests, settled ratings and a series."""
    first = table.game.winners[0]
    honours = (Honour.RECORD if at == first else Honour.BEST for at in range(len(table.seats)))
    awards = tuple(Award(at, honour, 1100, -12) for at, honour in enumerate(honours))
    return Recap(awards, tally={seat.user_id: seat.user_id for seat in table.seats})


def shown(t, table, game=None, emojis=None):
    recap = Recap()
    if game:
        table = replace(table, game=game, phase=Phase.FINISHED if game.over else Phase.PLAYING)
        table = table.with_clock(reminded=table.pace is Pace.RELAXED)
        recap = fullest_recap(table) if game.over else recap
    return draw(RenderContext(t, emojis or {}, (), Now(0, 0)), table, recap)
