"""The board of a running game."""

from dataclasses import dataclass, field
from functools import lru_cache

from bot.chat.incoming import controls
from bot.chat.views import advice, news, text, turn
from bot.chat.views.context import RenderContext
from bot.chat.views.post import GREY, RED, Component, Post, Upload, button
from bot.locales import Language
from bot.locales.names import row_name
from bot.rules.computers import Level
from bot.rules.game import Game, to_bits
from bot.rules.keeps import finished_hand
from bot.rules.rows import FIVE_ALIKE
from bot.rules.variants import YAHTZEE
from bot.tables import deadlines, turns
from bot.tables.modes import Closing
from bot.tables.table import Table

Moment = tuple[int, int, int]


@dataclass(unsafe_hash=True)
class _Scene:
    """A table between two moves. The key has all that its story and its card depend on."""

    key: tuple[object, ...]
    context: RenderContext = field(compare=False)
    table: Table = field(compare=False)
    game: Game = field(compare=False)


def board(context: RenderContext, table: Table, game: Game) -> Post:
    t = context.t
    # A hold leaves these objects as they are, so their ids make a key that is quick to hash.
    same = map(id, (game.moves, table.seats, table.event))
    key = (t, context.lacking, context.pictures, table.id, game.plays_on, *same)
    story, picture = _story(_Scene(key, context, table, game))
    hinted = context.strategy if table.hint_at == len(game.moves) else None
    novice = game.turn <= min(len(table.seats), 2) and game.rolls == 1 and not hinted
    content = text.lines(
        story,
        advice.hint(t, hinted, context.contest, game) if hinted else None,
        text.small(t("Tap dice to hold them. ↻ keeps and rolls.")) if novice else None,
        context.small_print(table, _deadline(context, table, game)),
        _champions_notice(context, table),
        context.missing_permissions(table),
    )
    moment = (table.id, game.turn, game.rolls)
    offers = turn.Offers(
        hold=lambda die, held: controls.Hold(*moment, die, held),
        roll=controls.Roll(*moment),
        keep=lambda kept: controls.Keep(*moment, to_bits(kept)),
        row=lambda row: controls.ScoreRow(*moment, row),
        menu=controls.Score(*moment),
    )
    hand = turn.Hand(game.card, game.dice, game.rolls_left, game.held, game.held_by_hand)
    placeholder = t("{name}: score…", name=text.label(t, table, game.seat))
    rows = turn.rows(context, hand, offers, placeholder, _extras(t, table, moment))
    return Post(content, rows, picture)


@lru_cache(maxsize=1024)
def _story(scene: _Scene) -> tuple[str, Upload | None]:
    """The part of a board that a hold leaves alone."""
    context, table, game, t = scene.context, scene.table, scene.game, scene.context.t
    round_ = t("round {n} of {rounds}", n=game.round, rounds=len(game.variant.rows))
    card, picture = context.card(table, game)
    title, told = context.title(table, round_), news.told(t, table, game)
    lines = (title, _standings(t, table, game), *told, card, _prompt(t, table, game))
    return text.lines(*lines), picture


def _champions_notice(context: RenderContext, table: Table) -> str | None:
    t = context.t
    waits = not context.contest and any(seat.computer is Level.CHAMPION for seat in table.seats)
    return text.small(t("Champion plays as Perfect until its tables are ready.")) if waits else None


def _standings(t: Language, table: Table, game: Game) -> str | None:
    if table.party:
        return t("You have {total}.", total=game.card.total)
    if day := table.day:
        total = game.card.total
        return t("You have {total}. The score to beat is {par}.", total=total, par=day.par)
    if game.plays_on:
        return t(
            "🏆 **{name} has won.** Fill the card for a score ({total} so far), or stop.",
            name=text.name(t, table, game.seat),
            total=game.card.total,
        )
    if len(table.seats) == 1:
        return t("Practice game. Total so far: {total}.", total=game.card.total)
    # With more seats the line would wrap, and the card has the totals anyway.
    return news.totals(t, table, game) if len(table.seats) <= news.CROWD else None


def _prompt(t: Language, table: Table, game: Game) -> str:
    name = text.name(t, table, game.seat)
    if table.seats[game.seat].computer:
        return t("{name} is thinking. That takes a few seconds.", name=name)
    rolled = t("{player} rolled **{dice}**.", player=f"🎲 **{name}**", dice=text.faces(game.dice))
    hand = finished_hand(game.card, game.dice)
    party = "🎉 " if FIVE_ALIKE.match(game.dice) else ""
    if game.variant.is_joker({entry.row for entry in game.card.entries}, game.dice):
        remark = t("**Joker!**")
    elif hand and not party and len(table.seats) > news.CROWD:
        remark = ""  # It would wrap, and the green button names the hand.
    elif hand:
        remark = t("**{row}!**", row=row_name(t, game.variant, hand[0]))
    elif party:
        remark = t("**Another {yahtzee}!**", yahtzee=row_name(t, game.variant, YAHTZEE))
    else:
        remark = ""
    # The dice's buttons are dimmed after the last roll, so the line is larger then.
    return f"{'' if game.rolls_left else '### '}{rolled} {party}{remark}".rstrip()


def _deadline(context: RenderContext, table: Table, game: Game) -> str | None:
    t = context.t
    if table.event:
        return t("Closes {when}", when=text.when(table.event.closes_on_the_wall(context.now)))
    closes, name = context.when(deadlines.closes(table)), text.name(t, table, game.seat)
    if game.plays_on:
        return t("Closes {when}", when=closes)
    if table.mode.closes is Closing.NEVER:
        return None
    forfeit = t("With no move, {name} forfeits {when}", name=name, when=closes)
    if not deadlines.can_forfeit(table):
        idle = context.when(deadlines.idle_from(table))
        forfeit = t("With no move, a new table may replace this one {when}", when=idle)
    if not deadlines.can_be_skipped(table):
        return forfeit
    ends = context.when(deadlines.turn_ends(table))
    if table.clock.overdue:
        said = t("Time is up: the others may press Skip.") + " " + forfeit
    elif deadlines.skips_itself(table):
        said = t("Skipped {when}", when=ends)
    else:
        in_chat = None if table.venue.reachable else forfeit
        said = text.dotted([t("Turn ends {when}", when=ends), in_chat])
    return text.dotted([said, t("A third skip forfeits") if game.skip_forfeits else None])


def _extras(t: Language, table: Table, moment: Moment) -> list[Component]:
    extras = []
    if turns.hints_allowed(table):
        label = t("Hint") if table.hinted else t("Hint (unranked)")
        extras.append(button(label, controls.Hint(*moment)))
    # Where no timer can bring the button, it is there from the start.
    if deadlines.can_be_skipped(table) and (table.clock.overdue or not table.venue.reachable):
        style = RED if table.clock.overdue else GREY
        extras.append(button(t("Skip"), controls.Skip(*moment), style))
    if table.mode.closes is Closing.NEVER:
        extras.append(button(t("Leave"), controls.Resign(table.id)))
    if table.game and table.game.plays_on:
        extras.append(button(t("Stop"), controls.Resign(table.id)))
    return extras
