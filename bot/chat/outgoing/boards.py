"""The calls that a table needs: its board drawn, moved or replaced, and its reminder."""

import time
from contextlib import suppress
from dataclasses import dataclass, field, replace

import discord

from bot.chat.answers import replies
from bot.chat.incoming import permissions
from bot.chat.outgoing.calls import Pacer
from bot.chat.outgoing.delivery import Channel, Delivery, Token, nonce_for
from bot.chat.outgoing.emojis import DiceEmojis
from bot.chat.views import pings
from bot.chat.views.context import RenderContext
from bot.chat.views.post import Post
from bot.chat.views.table import draw
from bot.errors import StorageError
from bot.locales import language
from bot.rules.computers import Level
from bot.sessions.clock import Clock
from bot.sessions.tables import Tables
from bot.storage.recaps import Recaps
from bot.strategy import Contest
from bot.strategy.cache import StrategyCache
from bot.tables import deadlines
from bot.tables.now import Now
from bot.tables.table import Table


@dataclass(frozen=True)
class Boards:
    """It does each thing once, when asked. When to ask is the publisher's matter."""

    client: discord.Client
    tables: Tables
    recaps: Recaps
    clock: Clock
    emojis: DiceEmojis
    strategies: StrategyCache
    pacer: Pacer = field(default_factory=Pacer)
    _tokens: dict[int, Token] = field(default_factory=dict)
    """By game, the oldest first."""

    def context(
        self, table: Table, interaction: discord.Interaction | None = None
    ) -> RenderContext:
        code = table.language
        if interaction := interaction or self._last_click(table):
            lacking = permissions.lacking_at(interaction)
            code = code if table.venue.shared else interaction.locale.value
        else:
            lacking = permissions.lacking_in(self.client, table.channel_id or 0)
        return RenderContext(
            language(code),
            self.emojis.faces,
            lacking,
            self.clock.now(table.scope_id),
            self.strategies.ready(table.variant),
            self._contest(table),
        )

    async def draw(
        self, table: Table, interaction: discord.Interaction | None, *, digits: bool = False
    ) -> Post:
        context = self.context(table, interaction)
        return draw(
            replace(context, emojis={}) if digits else context, table, await self.recaps.of(table)
        )

    def keep_token(self, table: Table, interaction: discord.Interaction, message_id: int) -> None:
        """A board can then be changed when somebody leaves, say, where no channel call works."""
        self._tokens.pop(table.id, None)
        self._tokens[table.id] = Token.of(interaction, message_id)
        while self._tokens[oldest := next(iter(self._tokens))].expires < time.monotonic():
            del self._tokens[oldest]

    def token(self, table: Table) -> Token | None:
        token = self._tokens.get(table.id)
        return token if token and token.expires > time.monotonic() else None

    def _contest(self, table: Table) -> Contest | None:
        """To ask for it has it built, so only a table that needs it asks."""
        levels = [seat.computer for seat in table.seats if seat.computer]
        needed = Level.CHAMPION in levels or (levels and table.hinted)
        return self.strategies.request_contest(table.variant) if needed else None

    def _last_click(self, table: Table) -> discord.Interaction | None:
        token = None if table.venue.reachable else self.token(table)
        return token.interaction if token else None

    def channel(self, table: Table) -> Channel | None:
        if not table.venue.reachable or table.channel_id is None:
            return None
        return self.channel_at(table.channel_id, table.scope_id)

    def channel_at(self, channel_id: int, scope_id: int | None) -> Channel:
        return Channel(
            self.client.get_partial_messageable(channel_id, guild_id=scope_id), self.pacer
        )

    def may_post(self, table: Table) -> bool:
        lacking = permissions.lacking_in(self.client, table.channel_id or 0)
        return table.venue.reachable and set(lacking) <= {"attach_files"}

    def delivery(
        self, table: Table, interaction: discord.Interaction | None, message_id: int | None
    ) -> Delivery:
        return Delivery(
            interaction, self.channel(table), self.token(table), message_id, not table.venue.shared
        )

    async def adopt(self, table: Table, message_id: int) -> int | None:
        """Of two boards the newer one stays, whichever is heard of first. Returns the other."""
        old, _ = await self.tables.note(
            table.id, lambda table: replace(table, board_id=max(table.board_id or 0, message_id))
        )
        return (
            min(old.board_id, message_id) if old.board_id and old.board_id != message_id else None
        )

    async def delete(self, table: Table, message_id: int, token: Token | None) -> None:
        if channel := self.channel(table):
            await channel.delete(message_id, token)
        elif token and token.message_id == message_id:
            await token.delete()

    async def note_warning(self, shown: Table) -> None:
        def warned(latest: Table, now: Now) -> Table:
            return (
                deadlines.warned(latest, now)
                if latest.clock.turn_at == shown.clock.turn_at
                else latest
            )

        now = self.clock.now(shown.scope_id)
        with suppress(StorageError):  # at worst, somebody does not forfeit
            if deadlines.warned(shown, now).clock.turn_at == shown.clock.turn_at:
                await self.tables.note(shown.id, lambda latest: warned(latest, now))
            else:  # its deadline moves, which the board must show
                await self.tables.change(shown.id, warned)

    async def remind(self, table: Table) -> None:
        """The reminder is marked as sent beforehand, so it never comes twice."""
        channel, post = self.channel(table), pings.due(self.context(table), table)
        if post is None:
            return
        if not channel:
            if interaction := self._last_click(table):
                await replies.send(interaction, post, private=False)
            return
        if table.reminder_id:  # its link has changed
            await channel.edit(table.reminder_id, post)
            return
        sent = await channel.send(post, nonce_for(table.id, table.clock.turn_at, table.open))
        if not table.open:
            return

        def note(latest: Table) -> Table:
            same_turn = (
                latest.open
                and latest.clock.turn_at == table.clock.turn_at
                and not latest.reminder_id
            )
            return replace(latest, reminder_id=sent.id) if same_turn else latest

        if (await self.tables.note(table.id, note)).new.reminder_id != sent.id:
            await channel.delete(sent.id)
