"""The one way out for live messages: a change stays owed to its chat until it has arrived.

No lock is held across a call, since a slow one would make the clicks behind it miss their time.
Calls can therefore overtake each other, and one that returns out of date is made again.
"""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import discord

from bot.chat.incoming import origin, permissions
from bot.chat.outgoing import calls, responses, routes
from bot.chat.outgoing.attempt import Attempt
from bot.chat.outgoing.background import Background
from bot.chat.outgoing.calls import Failure
from bot.chat.outgoing.emojis import DiceEmojis
from bot.chat.outgoing.routes import Route
from bot.chat.outgoing.sender import TOKEN_LIFE, Sender
from bot.chat.outgoing.source import Key, Place, Source
from bot.chat.views import notices
from bot.chat.views.context import RenderContext
from bot.chat.views.post import Post
from bot.errors import YahtzeeError
from bot.locales import language
from bot.sessions.clock import Clock
from bot.tables.jobs import Subject

MAX_CALLS = 3
_REST_AFTER_REFUSAL = 30


@dataclass(eq=False, slots=True)
class _State:
    """What this process knows of one live message."""

    revision: int = 1
    """Rises with each change."""
    owed: bool = False
    settled: bool = False
    """Whether a call has arrived or was refused for good. After a restart, that is unknown."""
    message_id: int = 0
    unnoted: bool = False
    """Whether that id is still to be stored."""
    sending: int | None = None
    """The revision of a send that may have arrived unheard."""
    failures: int = 0
    next_call_at: float = 0
    holders: int = 0
    used_at: float = 0
    released: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def owes(self) -> bool:
        return self.owed or self.unnoted


class Publisher:
    """A click holds its message and answers by itself. What is left is sent in the background."""

    def __init__(self, sender: Sender, clock: Clock, emojis: DiceEmojis) -> None:
        self._sender = sender
        self._clock = clock
        self._emojis = emojis
        self._sources: dict[Subject, Source[Any]] = {}
        self._states: dict[Key, _State] = {}
        self._tasks = Background()

    def serve(self, *sources: Source[Any]) -> None:
        self._sources |= {source.subject: source for source in sources}

    def changed(self, key: Key, *, if_recent: bool = False) -> None:
        """Hear of a commit. `if_recent` leaves a message alone that is no longer in use."""
        if key in self._states or not if_recent:
            with self.holding(key) as state:
                state.revision += 1
                state.owed = True

    @contextmanager
    def holding(self, key: Key) -> Iterator[_State]:
        """Keep the background from sending what a click is about to."""
        state = self._states.get(key) or self._states.setdefault(key, _State())
        state.holders += 1
        try:
            yield state
        finally:
            self._release(key, state)

    async def answer(self, key: Key, click: discord.Interaction, *, new: bool = False) -> None:
        """Redraw the clicked message or, as a `new` one, replace the old."""
        with self.holding(key) as state:
            busy = state.holders > 1 or time.monotonic() < state.next_call_at
            if self._sources[key[0]].interval and busy and click.message and not new:
                await click.response.defer()
                self._sender.keep_click(click, click.message.id)
                state.owed = True
            else:
                await self._show(key, state, click, new=new)

    async def redraw(self, key: Key) -> None:
        """Show the message now, changed or not. Raises if that fails."""
        with self.holding(key) as state:
            await self._show(key, state, None, new=False)

    async def replace(self, key: Key, message_id: int) -> None:
        """Send a new message in the place of this one, unless that has been done."""
        await self.up_to_date(key)
        with self.holding(key) as state:
            _, place = await self._load(key, state)
            lacking = permissions.lacking_in(self._sender.client, place.channel_id or 0)
            if place.message_id == message_id and set(lacking) <= {"attach_files"}:
                await self._show(key, state, None, new=True)

    async def up_to_date(self, key: Key, *, make_sure: bool = False) -> bool:
        """Wait for the calls under way. `make_sure` draws what this process has not drawn yet."""
        while True:
            with self.holding(key) as state:
                state.owed |= make_sure and not state.settled and state.holders == 1
            if not state.holders:
                return not state.owes
            await state.released.wait()

    async def find(self, key: Key, token: str) -> bool:
        """Whether its message is known. If not, one that the interaction did get is adopted."""
        await self.up_to_date(key)
        with self.holding(key) as state:
            _, place = await self._load(key, state)
            if not place.message_id and (found := await self._sender.find_answer(token)):
                state.message_id, state.unnoted, state.owed = found, True, True
        return place.message_id is not None

    async def ping(self, key: Key, post: Post, nonce: str) -> int | None:
        """Send a one-time message beside a live one. Returns its id, if it can be deleted later."""
        with self.holding(key) as state:
            _, place = await self._load(key, state)
            if place.venue.reachable and place.channel_id:
                try:
                    return (await self._sender.send(place.channel_id, post, nonce)).id
                except calls.ERRORS as error:
                    if Failure.of(error) is Failure.CHANNEL_LOST:
                        await self._give_up(key, state, channel_gone=True)
                    raise
            if click := self._sender.last_click(place.message_id):
                await responses.follow_up(click, post, private=False)
            return None

    async def draw(self, key: Key, click: discord.Interaction) -> Post:
        source = self._sources[key[0]]
        value, place = await source.load(key[1])
        return await source.draw(value, self._context(place, click, digits=False))

    def retry(self) -> None:
        """At each tick: send what has waited out its pause, and forget what is long done."""
        now = time.monotonic()
        for key, state in list(self._states.items()):
            if state.owes and state.next_call_at < now + 1:  # a second's wait saves a whole tick
                self._tasks.start(key, partial(self._release_when_due, key, state))
            elif not state.owes and not state.holders and state.used_at < now - TOKEN_LIFE:
                del self._states[key]

    async def stop(self, patience: float = 0) -> None:
        await self._tasks.stop(patience)

    async def _release_when_due(self, key: Key, state: _State) -> None:
        await asyncio.sleep(state.next_call_at - time.monotonic())
        state.holders += 1
        self._release(key, state)

    def _release(self, key: Key, state: _State) -> None:
        """The last holder to go hands what is owed on to a task."""
        state.used_at = time.monotonic()
        due = state.owes and state.next_call_at <= state.used_at
        if state.holders == 1 and due and not self._tasks.stopped:
            task = self._tasks.start(
                f"update {key[0]} {key[1]}", lambda: self._catch_up(key, state)
            )
            task.add_done_callback(lambda _: self._release(key, state))
            return
        state.holders -= 1
        if not state.holders:
            state.released.set()
            state.released.clear()

    async def _catch_up(self, key: Key, state: _State) -> None:
        await self._note(key, state)
        if state.owed:
            await self._show(key, state, None, new=False)

    async def _show(
        self, key: Key, state: _State, click: discord.Interaction | None, *, new: bool
    ) -> None:
        """One attempt. Whoever asks for a new message also decides whether to ask again."""
        owed = state.owed or not new
        try:
            await self._attempt(key, state, click, new=new)
        except Exception as error:
            if self._pause(state, error):
                state.owed |= owed
            elif (failure := Failure.of(error)) is not Failure.ANSWERED:
                await self._give_up(key, state, channel_gone=failure is Failure.CHANNEL_LOST)
            raise

    async def _attempt(
        self, key: Key, state: _State, click: discord.Interaction | None, *, new: bool
    ) -> None:
        source, attempt = self._sources[key[0]], None
        for calls_left in reversed(range(MAX_CALLS)):
            revision = state.revision
            value, place = await self._load(key, state)
            attempt = attempt or Attempt(self._sender, key, place, click, new)
            if (route := routes.choose(attempt.known)) is None:
                await self._give_up(key, state, channel_gone=False)
                return
            old = place.venue.shared and 0 < (attempt.known.message_id or 0) < (
                place.message_id or 0
            )
            state.owed &= old or revision != state.revision
            post = await source.draw(value, self._context(place, click, digits=attempt.digits))
            if route is Route.SEND:
                revision = state.sending = state.sending or revision
            try:
                message, whole = await attempt.call(route, post)
            except calls.ERRORS as error:
                if not calls_left or not attempt.reroute(error):
                    raise
                if attempt.digits:
                    self._emojis.start_upload()
                continue
            if click and place.venue.shared and message.flags.ephemeral:
                await self._give_up(key, state, channel_gone=False)
                await responses.edit_original(
                    click, notices.forced_private(origin.language_of(click))
                )
                return
            state.failures, state.settled, state.sending = 0, True, None
            state.next_call_at = time.monotonic() + source.interval
            if not old and message.id != place.message_id:
                state.message_id, state.unnoted = message.id, place.venue.shared
                await self._note(key, state)
            await source.arrived(value)
            if old or (whole and revision == state.revision):
                return
            state.owed = True
            if source.interval:
                return

    async def _load(self, key: Key, state: _State) -> tuple[Any, Place]:
        value, place = await self._sources[key[0]].load(key[1])
        if state.message_id > (place.message_id or 0):
            place = place._replace(message_id=state.message_id)
        return value, place

    def _context(
        self, place: Place, click: discord.Interaction | None, *, digits: bool
    ) -> RenderContext:
        if not click and not place.venue.reachable:
            click = self._sender.last_click(place.message_id)
        if click:
            lacking = permissions.lacking_at(click)
        else:
            lacking = permissions.lacking_in(self._sender.client, place.channel_id or 0)
        t = (
            origin.language_of(click)
            if click and not place.venue.shared
            else language(place.language)
        )
        emojis = {} if digits else self._emojis.faces
        return RenderContext(t, emojis, lacking, self._clock.now(place.scope_id))

    async def _note(self, key: Key, state: _State) -> None:
        """While the disk is full, the id stays in memory, and the message is not sent again."""
        try:
            if state.unnoted:
                await self._sources[key[0]].note(key[1], state.message_id)
                state.unnoted = False
        except Exception as error:
            calls.log_failure("note a new message", error)
            state.unnoted = self._pause(state, error)

    def _pause(self, state: _State, error: Exception) -> bool:
        """False after a refusal: then nothing is owed until the next change."""
        pause = calls.pause_after(error, state.failures)
        state.failures += 1
        state.next_call_at = time.monotonic() + (pause or _REST_AFTER_REFUSAL)
        if pause is None:
            state.owed, state.settled = False, True
        return pause is not None

    async def _give_up(self, key: Key, state: _State, *, channel_gone: bool) -> None:
        if not state.unnoted:
            with suppress(YahtzeeError):  # the next call finds it out again
                await self._sources[key[0]].give_up(key[1], channel_gone=channel_gone)
        state.owed, state.settled = False, True
