"""The messages that call somebody to a table."""

from bot.chat.views import news, result, text
from bot.chat.views.context import RenderContext
from bot.chat.views.post import Post
from bot.locales.names import variant_name
from bot.rules.game import Act, Game
from bot.tables import deadlines
from bot.tables.recap import Recap
from bot.tables.table import Pace, Phase, Table


def due(context: RenderContext, table: Table) -> Post | None:
    if table.game and table.phase is Phase.FINISHED:
        return _result(context, table, table.game) if table.pace is Pace.RELAXED else None
    if table.game and table.clock.reminded and table.on_turn and table.on_turn.user_id:
        return _reminder(context, table, table.game, table.on_turn.user_id)
    return None


def _reminder(context: RenderContext, table: Table, game: Game, user_id: int) -> Post:
    t = context.t
    call = t(
        "{player}, it is your turn in {variant}: {link}",
        player=text.mention(user_id),
        variant=variant_name(t, table.variant),
        link=text.link(table),
    )
    away = table.pace is Pace.RELAXED and game.turn > 1
    ends = t("Turn ends {when}", when=context.when(deadlines.turn_ends(table)))
    content = text.lines(
        call,
        *([*news.told(t, table, game), news.totals(t, table, game)] if away else []),
        text.small(ends, t("A third skip forfeits") if game.skip_forfeits else None)
        if deadlines.can_be_skipped(table)
        else None,
    )
    return Post(content, pings=[user_id])


def _result(context: RenderContext, table: Table, game: Game) -> Post | None:
    """For all who stayed, but not for the one whose click has just shown it."""
    by_people = (move for move in reversed(news.latest(table, game)) if move.seat in table.people)
    last = next(by_people, None)
    watching = last.seat if last and last.act in (Act.SCORE, Act.LEAVE) else None
    users = [table.seats[at].user_id or 0 for at in table.people_in_play if at != watching]
    t = context.t
    content = text.lines(
        f"{' '.join(map(text.mention, users))} {result._headline(t, table, game, Recap())}",
        news.totals(t, table, game),
        text.link(table),
    )
    return Post(content, pings=users) if users else None
