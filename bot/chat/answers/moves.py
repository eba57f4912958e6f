"""The way of a click on a board: commit, then answer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Concatenate, ParamSpec

from discord import Interaction

from bot.chat.answers import errors, replies
from bot.chat.incoming.controls import OfGame
from bot.chat.outgoing import responses
from bot.chat.outgoing.live_message import LiveMessage
from bot.chat.outgoing.publisher import Publisher
from bot.chat.views import notices
from bot.chat.views.post import Post
from bot.errors import Denied, Refused
from bot.locales import language
from bot.sessions.tables import Tables
from bot.tables.jobs import Subject
from bot.tables.now import Now
from bot.tables.table import Table
from bot.tables.transition import Step

_Args = ParamSpec("_Args")


@dataclass(frozen=True)
class Moves:
    tables: Tables
    publisher: Publisher

    async def play(
        self,
        interaction: Interaction,
        control: OfGame,
        step: Callable[Concatenate[Table, Now, _Args], Table],
        /,
        *args: _Args.args,
        **kwargs: _Args.kwargs,
    ) -> Table | None:
        """Commit the step, then answer with the board. None if the step was not taken."""
        game_id = control.game_id
        table = await self.tables.get(game_id)
        board, message = self.publisher.message(Subject.BOARD, game_id), interaction.message
        if message is None or table.channel_id not in (None, interaction.channel_id):
            raise Refused(Denied.MALFORMED)
        if table.venue.shared and message.flags.ephemeral:
            raise Refused(Denied.MALFORMED)
        if not table.venue.shared and interaction.user.id != table.host_id:
            raise Refused(Denied.NO_SUCH_GAME if table.host_id < 0 else Denied.PRIVATE_GAME)
        if message.id < (table.board_id or 0):
            await replies.update(interaction, notices.moved(language(table.language), table))
            return None
        changed = None
        with board.held():
            try:
                changed = await self.tables.change(
                    game_id, lambda old, now: step(old, now, *args, **kwargs)
                )
            except Refused as refused:
                await self._refuse(interaction, table, board, refused)
            else:
                await board.show(interaction)
            if await self.tables.resume(game_id):
                await board.show(interaction)
        return changed

    async def open(self, interaction: Interaction, game_id: int) -> None:
        """Answer with a new board."""
        board = self.publisher.message(Subject.BOARD, game_id)
        if responses.answered(interaction) and not interaction.extras.get(responses.THINKING):
            # The first answer went to another message, so this one is a follow-up.
            await replies.send(interaction, await board.draw(interaction))
            return
        await board.show(interaction, new=True)
        # The bot cannot edit this board unasked, so let a waiting computer play now.
        if not (await self.tables.get(game_id)).venue.reachable:
            await self.tables.resume(game_id)

    async def confirm(self, interaction: Interaction, game_id: int, step: Step, done: Post) -> None:
        """Take a step that a private question has confirmed, and replace that with `done`.

        If only this click can reach the table's chat, answer with a new board instead.
        """
        board = self.publisher.message(Subject.BOARD, game_id)
        with board.held():
            table = await self.tables.change(game_id, step)
            here = table.channel_id == interaction.channel_id
            reachable = table.venue.reachable or self.publisher.sender.last_click(table.board_id)
            if here and not reachable:
                await board.show(interaction, new=True)  # no other call can reach this chat
                return
        await replies.update(interaction, done)

    async def _refuse(
        self, interaction: Interaction, table: Table, board: LiveMessage, refused: Refused
    ) -> None:
        """Redraw an outdated board, and explain the refusal unless the click was stale."""
        stale = refused.reason is Denied.STALE
        shown = interaction.message and interaction.message.content
        # Answer with the board first if a computer is about to move: its move is shown by editing
        # this click's first answer.
        waits = table.on_turn and table.on_turn.computer
        if stale or waits or shown != (await board.draw(interaction)).content:
            await board.show(interaction)
        if not stale:
            await errors.report(interaction, refused)
