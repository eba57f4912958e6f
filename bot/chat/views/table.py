"""The one message that stands for a table, in whatever phase it is."""

from bot.chat.views import board, lobby, result
from bot.chat.views.context import Look
from bot.chat.views.post import Post
from bot.tables.table import Phase, Table


def draw(look: Look, table: Table) -> Post:
    if table.phase is Phase.LOBBY:
        return lobby.lobby(look, table)
    if table.game and table.phase is Phase.PLAYING:
        return board.board(look, table, table.game)
    if table.game and table.phase is Phase.FINISHED:
        return result.result(look, table, table.game)
    return result.closed(look, table)
