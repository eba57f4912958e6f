"""Ordinary messages for the manual's pictures. The bot's own samples are filled to the brim."""

import random
from dataclasses import replace
from datetime import date

from bot.chat.views import cup, daily, league, party
from bot.chat.views import house_rules as editor
from bot.chat.views import review as reviews
from bot.chat.views.context import RenderContext
from bot.rules import house_rules
from bot.rules.computers import Level
from bot.rules.dice import Luck
from bot.rules.game import Game
from bot.storage.servers import House
from bot.strategy import solve
from bot.strategy.chances import course
from bot.strategy.opponents import play_alone, play_turn
from bot.strategy.review import review
from bot.tables.cups import Cup, Entry
from bot.tables.days import Day
from bot.tables.leagues import Night, month_table
from bot.tables.now import Now
from bot.tables.parties import Format, Member, Party, PartyGame, placed
from bot.tables.recap import Recap
from bot.tables.table import Phase
from tests.support.long_games import table_of

NAMES = ("Red", "Blue", "Green", "Amber", "Violet", "Teal")
LUCK, MARCH = Luck(bytes(32), "7"), date(2027, 3, 1)


def posts(t, contest, emojis):
    strategy = contest.endings.strategy
    variant, pick = strategy.variant, random.Random(4)
    context = RenderContext(t, emojis, (), Now(0, 0))
    night = Party(1, 1, 1, None, 1, t.code, variant, games=1, minutes=10)
    running = PartyGame(1, night, 1, LUCK, ends_at=240)

    def cards(people=NAMES, number=1):
        return [
            Member(
                1, number, NAMES.index(name), name, "", pick.randint(170, 290), 13, False, 0, False
            )
            for name in people
        ]

    final = cards()
    halfway = [
        each._replace(total=each.total * (8 + at % 3) // 14, rounds=8 + at % 3, open=True)
        for at, each in enumerate(final)
    ]
    fridays = [MARCH.replace(day=day) for day in (5, 12, 19, 26)]
    nights = [(day, placed(cards(pick.sample(NAMES, 5)))) for day in fridays]
    knockout = replace(running, party=replace(night, format=Format.CUP))
    entries = [Entry(at, name, "", None, None) for at, name in enumerate(NAMES)]
    first_round = [each._replace(total=270 - 19 * each.user_id) for each in cards(NAMES[2:])]
    seeded = [
        each._replace(seed=at + 1, out_in=1 if at > 3 else None) for at, each in enumerate(entries)
    ]
    game, today = play_alone(strategy, LUCK, Level.MEDIUM), Day(1, variant, LUCK, MARCH, 247, 0, 1)
    alone, recap = table_of(NAMES[:1], variant, game=game), Recap(standing=(2, 9), streak=6)
    ours = house_rules("yams", bonus=35, points={"small_straight": 45}, drop=["rigole"])
    own, average = House(ours, "Sunday rules"), solve(ours).expected_score
    upcoming = Night(1, 1, 1, 3600, fridays[0])
    return {
        "review": _review(t, contest),
        "shared": daily.shared(t, alone, today, review(strategy, game, 0), recap, context.now),
        "party": party.message(context, running, halfway),
        "podium": party.message(context, replace(running, over=True), final),
        "announcement": league.announcement(t, upcoming, night),
        "table": league.table(context, month_table(MARCH, nights[:2]), None),
        "champion": league.crown(context, month_table(MARCH, nights), []),
        "entries": cup.message(
            context, Cup(replace(knockout, number=0, ends_at=86_400), entries, [])
        ),
        "bracket": cup.message(context, Cup(replace(knockout, number=2), seeded, first_round)),
        "editor": editor.shown(t, own, average, editable=True),
        "rules": editor.shown(t, own, average, editable=False),
    }


def _review(t, contest):
    strategy = contest.endings.strategy
    game = Game.begin(strategy.variant, 2, Luck(bytes(32), "168"))
    while not game.over:
        game = play_turn(strategy, game, Level.MEDIUM)
    table = table_of(NAMES[:2], game.variant, game=game, phase=Phase.FINISHED)
    found, chances = review(strategy, game, 0, contest), course(contest, game)
    chart = reviews.chart(t, table, game, strategy, chances)
    return reviews.summary(t, table, 0, found, chances, chart, own=True)
