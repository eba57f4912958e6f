"""The board of a running game."""

from bot.chat import controls
from bot.chat.views import advice, news, text
from bot.chat.views.context import RenderContext
from bot.chat.views.post import BLUE, GREEN, GREY, RED, Component, Post, button, menu
from bot.locales import Language
from bot.locales.names import row_name
from bot.rules.dice import DICE
from bot.rules.game import Game, positions, to_bits
from bot.rules.keeps import finished_hand, likely_rows, usual_keeps
from bot.rules.rows import FIVE_ALIKE
from bot.rules.variants import YAHTZEE
from bot.tables import deadlines, turns
from bot.tables.modes import Closing
from bot.tables.table import Table

Moment = tuple[int, int, int]


def board(context: RenderContext, table: Table, game: Game) -> Post:
    t = context.t
    round_ = t("round {n} of {rounds}", n=game.round, rounds=len(game.variant.rows))
    card, picture = context.card(table, game)
    hinted = context.strategy if table.hint_at == len(game.moves) else None
    novice = game.turn <= min(len(table.seats), 2) and game.rolls == 1 and not hinted
    content = text.lines(
        context.title(table, round_),
        _standings(t, table, game),
        *news.told(t, table, game),
        card,
        _prompt(t, table, game),
        advice.hint(t, hinted, game) if hinted else None,
        text.small(t("Tap dice to hold them. ↻ keeps and rolls.")) if novice else None,
        context.small_print(table, _deadline(context, table, game)),
        context.plea(table),
    )
    moment = (table.id, game.turn, game.rolls)
    hand, extras = _rows(t, game, moment), _extras(t, table, moment)
    if game.rolls_left:
        moves = [[_roll(t, game, moment), *hand, *extras], _keeps(game, moment)]
    else:
        moves = [hand, extras]
    rows = [_dice(context, game, moment), *moves, [_score(t, table, game, moment)]]
    return Post(content, rows, picture)


def _standings(t: Language, table: Table, game: Game) -> str | None:
    if table.event and table.event.party:
        return t("You have {total}.", total=game.card.total)
    if table.event:
        return t(
            "You have {total}. The score to beat is {par}.",
            total=game.card.total,
            par=table.event.par,
        )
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
    seat = table.seats[game.seat]
    if seat.computer:
        return t(
            "{name} is thinking. That takes a few seconds.", name=text.name(t, table, game.seat)
        )
    player = f"🎲 **{text.name(t, table, game.seat)}**"
    rolled = t(
        "{player} rolled **{dice}**.",
        player=player,
        dice=text.faces(game.dice),
    )
    hand = finished_hand(game.card, game.dice)
    party = "🎉 " if FIVE_ALIKE.match(game.dice) else ""
    if game.variant.is_joker({entry.row for entry in game.card.entries}, game.dice):
        remark = t("**Joker!**")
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
    if table.overdue:
        said = t("Time is up: the others may press Skip.") + " " + forfeit
    elif deadlines.skips_itself(table):
        said = t("Skipped {when}", when=ends)
    else:
        said = text.dotted(
            [t("Turn ends {when}", when=ends), None if table.venue.reachable else forfeit]
        )
    return text.dotted([said, t("A third skip forfeits") if game.skip_forfeits else None])


def _dice(context: RenderContext, game: Game, moment: Moment) -> list[Component]:
    buttons = []
    for die, face in enumerate(game.dice):
        held = die in game.held
        emoji = context.emojis.get((face, held))
        control = controls.Hold(*moment, die, not held)
        style = GREEN if held else GREY
        buttons.append(button(str(face), control, style, emoji=emoji, disabled=not game.rolls_left))
    return buttons


def _roll(t: Language, game: Game, moment: Moment) -> Component:
    free = DICE - len(game.held)
    if not free:
        label = t("All held · {left} left", left=game.rolls_left)
    else:
        label = t.plural(
            "Roll {n} die · {left} left", "Roll {n} dice · {left} left", free, left=game.rolls_left
        )
    return button(label, controls.Roll(*moment), BLUE, disabled=not free)


def _extras(t: Language, table: Table, moment: Moment) -> list[Component]:
    extras = []
    if turns.hints_allowed(table):
        label = t("Hint") if table.hinted else t("Hint (unranked)")
        extras.append(button(label, controls.Hint(*moment)))
    # Where no timer can bring the button, it is there from the start.
    if deadlines.can_be_skipped(table) and (table.overdue or not table.venue.reachable):
        extras.append(button(t("Skip"), controls.Skip(*moment), RED if table.overdue else GREY))
    if table.mode.closes is Closing.NEVER:
        extras.append(button(t("Leave"), controls.Resign(table.id)))
    if table.game and table.game.plays_on:
        extras.append(button(t("Stop"), controls.Resign(table.id)))
    return extras


def _keeps(game: Game, moment: Moment) -> list[Component]:
    """Their labels are so short that four fit on one line of a phone."""
    buttons = []
    by_hand = game.held_by_hand
    for faces in usual_keeps(game.card, game.dice):
        keep = positions(game.dice, faces, by_hand)
        label = "".join(map(str, faces)) + "↻"
        buttons.append(
            button(label, controls.Keep(*moment, to_bits(keep)), disabled=not by_hand <= keep)
        )
    return buttons


def _rows(t: Language, game: Game, moment: Moment) -> list[Component]:
    rows = likely_rows(game.card, game.dice, game.rolls_left)
    labels = _labels(t, game) if rows else {}
    return [button(labels[row], controls.ScoreRow(*moment, row), GREEN) for row in rows]


def _labels(t: Language, game: Game) -> dict[str, str]:
    # Card order, not the most points first: that would put a worse move on top in many turns.
    options = sorted(game.card.options(game.dice).items(), key=lambda option: option[1] == 0)
    bonus = game.variant.extra_bonus(game.dice, has_yahtzee=game.card.has_yahtzee)
    extra = f" (+{bonus})" if bonus else ""
    return {row: f"{row_name(t, game.variant, row)} · {points}{extra}" for row, points in options}


def _score(t: Language, table: Table, game: Game, moment: Moment) -> Component:
    placeholder = t("{name}: score…", name=text.label(t, table, game.seat))
    return menu(controls.Score(*moment), _labels(t, game).items(), placeholder)
