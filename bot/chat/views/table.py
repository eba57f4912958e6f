"""The one message that stands for a table, in whatever phase it is."""

from bot.chat.views import board, challenge, lobby, pings, result
from bot.chat.views.context import RenderContext
from bot.chat.views.post import Post
from bot.tables.recap import Recap
from bot.tables.table import Phase, Table


def draw(context: RenderContext, table: Table, recap: Recap) -> Post:
    if table.phase is Phase.LOBBY and table.challenge:
        return challenge.challenge(context, table, recap)
    if table.phase is Phase.LOBBY:
        return lobby.lobby(context, table)
    if table.game and table.phase is Phase.PLAYING:
        return board.board(context, table, table.game)
    if table.game and table.phase is Phase.FINISHED:
        return result.result(context, table, table.game, recap, pings.mentioned(context, table))
    return result.closed(context, table)
