"""Keeping a party's one message current, with at most one edit in five seconds."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, field

import discord

from bot.chat.answers import replies
from bot.chat.incoming import permissions
from bot.chat.outgoing import calls
from bot.chat.outgoing.calls import Failure
from bot.chat.outgoing.delivery import Channels, Delivery, Token, nonce_for
from bot.chat.views import party as views
from bot.chat.views.context import RenderContext
from bot.chat.views.post import Post
from bot.locales import language
from bot.storage.events import Events
from bot.tables.events import Event, Party

PACE = 5
MAX_CALLS = 3
PAUSE_AFTER_FAULT = 30


@dataclass
class _Message:
    shown: str | None = None
    free_at: float = 0
    """When it may be edited again."""
    editing: asyncio.Lock = field(default_factory=asyncio.Lock)
    token: Token | None = None
    lacking: tuple[str, ...] = ()


@dataclass(frozen=True)
class Parties:
    """The message follows from what is stored, so the timer or a click can draw it at any time."""

    events: Events
    boards: Channels
    _messages: dict[int, _Message] = field(default_factory=dict)

    async def open(self, interaction: discord.Interaction, event: Event, party: Party) -> bool:
        """False if the others in the chat cannot see it."""
        state = self._state(party)
        async with state.editing:
            state.lacking = permissions.lacking_at(interaction)
            post = await self._draw(event, party)
            if message := await replies.announce(interaction, post):
                await self.events.note_message(party.id, message.id)
                self._arrived(state, post, interaction, message.id)
            return message is not None

    def needs_click(self, party: Party) -> bool:
        """Whether nothing but a click on it can reach the message."""
        token = self._state(party).token
        return party.chat is not None and not (token and token.expires > time.monotonic())

    async def answer(self, interaction: discord.Interaction, event: Event, party: Party) -> None:
        """Redraw the clicked message. Too soon after the last edit, the timer does so for it."""
        state = self._state(party)
        assert interaction.message
        state.lacking = permissions.lacking_at(interaction)
        state.token = Token.of(interaction, interaction.message.id)
        if state.editing.locked() or time.monotonic() < state.free_at:
            await interaction.response.defer()
            return
        async with state.editing:
            post = await self._draw(event, party)
            await replies.update(interaction, post)
            self._arrived(state, post, interaction, interaction.message.id)

    async def publish(self, event: Event, party: Party) -> None:
        """Show the party as it stands, or call its people to the game after this one."""
        latest = await self.events.of_party(party.id)
        state = self._state(party)
        assert latest
        assert latest.party
        if self.needs_click(party):
            done = latest.over  # a click can still bring the podium
        elif latest.id != event.id:
            await self._call_to(latest, latest.party, state)
            done = True
        else:
            done = await self._redraw(latest, latest.party, state) and latest.over
        if done:
            await self.events.note_announced(event)
            if latest.over:
                self._messages.pop(party.id, None)

    async def _redraw(self, event: Event, party: Party, state: _Message) -> bool:
        """False if the message is still owed."""
        if state.editing.locked() or state.free_at - time.monotonic() > 1:
            return False
        async with state.editing:
            await asyncio.sleep(max(state.free_at - time.monotonic(), 0))
            post = await self._draw(event, party)
            if post.content == state.shown or (event.over and not party.message_id):
                return True
            channel = (
                None if party.chat else self.boards.channel_at(party.channel_id, event.scope_id)
            )
            delivery = Delivery(
                None,
                channel,
                state.token,
                party.message_id,
                private=False,
                nonce=nonce_for(party.id, party.message_id),
            )
            try:
                await _show(delivery, post)
            except calls.ERRORS as error:
                calls.log_failure("redraw a party", error)
                if Failure.of(error) in (Failure.PASSING, Failure.THROTTLED):
                    state.free_at = time.monotonic() + PAUSE_AFTER_FAULT
                    return False
                state.token = None  # a refusal is not repeated until the standings change
                self._arrived(state, post)
                state.free_at += PAUSE_AFTER_FAULT
                return True
            if delivery.message_id and delivery.message_id != party.message_id:
                await self.events.note_message(party.id, delivery.message_id)
            self._arrived(state, post)
            return True

    async def _call_to(self, event: Event, party: Party, state: _Message) -> None:
        members = await self.events.members(party.id)
        users = sorted(
            each.user_id for each in members if each.number == event.number - 1 and each.user_id > 0
        )
        for at, post in enumerate(views.calls(language(party.language), event, party, users)):
            with suppress(*calls.ERRORS):  # a ping that comes late is worse than none
                if party.chat is None:
                    channel = self.boards.channel_at(party.channel_id, event.scope_id)
                    await channel.send(post, nonce_for(party.id, event.number, at))
                elif state.token:
                    await replies.send(state.token.interaction, post, private=False)

    async def _draw(self, event: Event, party: Party) -> Post:
        lacking = (
            self._state(party).lacking
            if party.chat
            else permissions.lacking_in(self.boards.client, party.channel_id)
        )
        context = RenderContext(
            language(party.language), {}, lacking, self.boards.clock.now(event.scope_id)
        )
        return views.message(context, event, party, await self.events.members(party.id))

    def _state(self, party: Party) -> _Message:
        return self._messages.setdefault(party.id, _Message())

    def _arrived(
        self,
        state: _Message,
        post: Post,
        interaction: discord.Interaction | None = None,
        message_id: int = 0,
    ) -> None:
        state.shown, state.free_at = post.content, time.monotonic() + PACE
        if interaction:
            state.token = Token.of(interaction, message_id)


async def _show(delivery: Delivery, post: Post) -> None:
    for calls_left in reversed(range(MAX_CALLS)):
        try:
            await delivery.show(post)
            return
        except calls.ERRORS as error:
            if not calls_left or not delivery.reroute(error):
                raise
