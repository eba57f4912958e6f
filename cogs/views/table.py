"""The one message that stands for a table, in whatever phase it is."""

from bot.storage.table import Phase, Table
from cogs.views import board, lobby, result
from cogs.views.look import Look
from cogs.views.post import Post


def draw(look: Look, table: Table) -> Post:
    if table.phase is Phase.LOBBY:
        return lobby.lobby(look, table)
    if table.game and table.phase is Phase.PLAYING:
        return board.board(look, table, table.game)
    if table.game and table.phase is Phase.FINISHED:
        return result.result(look, table, table.game)
    return result.closed(look, table)
