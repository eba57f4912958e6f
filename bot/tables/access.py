"""Who may look at a game, and when its secret may come out."""

from datetime import date

from bot.errors import Refused
from bot.rules.game import Game
from bot.sessions.openings import day_ends
from bot.tables.refusals import Denied
from bot.tables.table import Kind, Phase, Table


def is_sealed(table: Table, today: date) -> bool:
    """Whether its secret would tell somebody their coming dice."""
    return table.phase is not Phase.FINISHED or (table.day is not None and table.day >= today)


def check_visible(table: Table, user_id: int, guild_id: int | None, today: date) -> None:
    """People see their own games, and their server's except solo ones and today's daily."""
    if any(seat.user_id == user_id for seat in table.seats):
        return
    if table.kind is Kind.SOLO or table.guild_id != guild_id:
        raise Refused(Denied.PRIVATE_GAME)
    _check_day_over(table, today)


def unsealed(table: Table, user_id: int, guild_id: int | None, today: date) -> Game:
    """The game, for a review or a record."""
    check_visible(table, user_id, guild_id, today)
    _check_day_over(table, today)
    if table.game is None or table.phase is not Phase.FINISHED:
        raise Refused(Denied.NOT_FINISHED)
    return table.game


def _check_day_over(table: Table, today: date) -> None:
    if table.day and table.day >= today:
        raise Refused(Denied.DAY_NOT_OVER, when=day_ends(table.day))
