"""One live message: a change stays owed to its chat until it has arrived.

No lock is held across a call, since a slow one would make the clicks behind it miss their time.
Calls can therefore overtake each other, and one that returns out of date is made again.
"""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any

from discord import Interaction

from bot.chat.incoming import origin, permissions
from bot.chat.outgoing import calls, responses, routes
from bot.chat.outgoing.attempt import Attempt
from bot.chat.outgoing.background import Background
from bot.chat.outgoing.calls import Failure
from bot.chat.outgoing.routes import Route
from bot.chat.outgoing.sender import Sender
from bot.chat.outgoing.source import Place, Source
from bot.chat.views import notices, text
from bot.chat.views.context import RenderContext
from bot.chat.views.post import Post
from bot.errors import YahtzeeError

_REST_AFTER_REFUSAL = 30


@dataclass(eq=False, slots=True)
class LiveMessage:
    """A click holds it and answers by itself. What is left is sent in the background."""

    _source: Source[Any]
    _id: int
    _sender: Sender
    _tasks: Background
    _context: Callable[[Place, Interaction | None, bool], RenderContext]
    holders: int = 0
    used_at: float = 0
    _released: asyncio.Event = field(default_factory=asyncio.Event)
    _revision: int = 1
    _owed: bool = False
    _settled: bool = False
    """Whether a call has arrived or was refused for good. After a restart, that is unknown."""
    _message_id: int = 0
    _unnoted: bool = False
    """Whether that id is still to be stored."""
    _first_shown: Any = None
    """Until then, the value with which that message was sent."""
    _sending: int | None = None
    """The revision of a send that may have arrived unheard."""
    _failures: int = 0
    _next_call_at: float = 0

    def __str__(self) -> str:
        return f"{self._source.subject} {self._id}"

    @property
    def owes(self) -> bool:
        return self._owed or self._unnoted

    def changed(self) -> None:
        with self.held():
            self._revision += 1
            self._owed = True
            if not self._source.interval:  # news need not wait out an earlier fault
                self._next_call_at = 0

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep the background from sending what the holder is about to."""
        self.holders += 1
        try:
            yield
        finally:
            self._release()

    async def show(self, click: Interaction | None = None, *, new: bool = False) -> None:
        """Draw it now: on the clicked message, or as a `new` one in the place of the old.

        If that fails, it raises. An edit stays owed, but a new message is the caller's to retry.
        """
        with self.held():
            owed, busy = self._owed or not new, self.holders > 1 or self._pause_left() > 0
            waiting = click and not responses.answered(click)
            if self._source.interval and busy and waiting and click and click.message and not new:
                await click.response.defer()  # too soon for an edit: its token makes one later
                self._sender.keep_click(click, click.message.id)
                self._owed = True
                return
            try:
                await self._attempt(click, new=new)
            except Exception as error:
                if self._pause(error):
                    self._owed |= owed
                elif (failure := Failure.of(error)) is not Failure.ANSWERED:
                    await self._give_up(channel_gone=failure is Failure.CHANNEL_LOST)
                raise

    async def draw(self, click: Interaction) -> Post:
        value, place = await self._load()
        return await self._source.draw(value, self._context(place, click, False))

    async def up_to_date(self, *, make_sure: bool = False) -> bool:
        """Wait for the calls under way. `make_sure` draws it unless this process has done so."""
        while self.holders:
            await self._released.wait()
        if make_sure and not self._settled:
            self.changed()
            return await self.up_to_date()
        return not self.owes

    async def replace(self, message_id: int) -> None:
        """Send a new message in the place of this one, unless that has been done."""
        await self.up_to_date()
        with self.held():
            _, place = await self._load()
            allowed = permissions.can_send_in(self._sender.client, place.channel_id or 0)
            if place.message_id == message_id and (allowed or self._sender.token(message_id)):
                await self.show(new=True)

    async def amend(self) -> None:
        """Edit it where it is. Unlike `show`, this never sends a new message."""
        await self.up_to_date()
        with self.held():
            await self._attempt(None, new=False, only_edit=True)

    async def show_first(self, token: str = "") -> bool:
        """See that it has a message. If this token's interaction got one, that is adopted."""
        await self.up_to_date()
        with self.held():
            _, place = await self._load()
            if not place.message_id and token and (found := await self._sender.find_answer(token)):
                self._message_id, self._unnoted, self._owed = found, True, True
            elif not place.message_id and not self._settled:
                await self.show(new=True)
        return await self.up_to_date()

    async def ping(self, post: Post, nonce: str) -> int | None:
        """Send a one-time message beside this one. Returns its id, if it can be deleted later."""
        _, place = await self._load()
        click = self._any_click(place)
        try:
            if place.venue.reachable and place.channel_id:
                return (await self._sender.send(place.channel_id, post, nonce)).id
        except calls.ERRORS as error:
            if Failure.of(error) is Failure.CHANNEL_LOST:
                await self._give_up(channel_gone=True)
            if Failure.of(error) is not Failure.NO_ACCESS or not click:
                raise
        if click:
            async with asyncio.timeout(calls.TIMEOUT):
                await responses.follow_up(click, post, private=False)
        return None

    async def can_ping(self) -> bool:
        _, place = await self._load()
        return place.venue.reachable or self._any_click(place) is not None

    def retry(self) -> None:
        async def when_due() -> None:
            await asyncio.sleep(self._pause_left())
            self.holders += 1
            self._release()

        if self._pause_left() < 1:  # to wait that long saves waiting for the next tick
            self._tasks.start(self, when_due)

    def _any_click(self, place: Place) -> Interaction | None:
        """On the message, or else one that was kept under the id of what it shows."""
        return self._sender.last_click(place.message_id) or self._sender.last_click(self._id)

    def _release(self) -> None:
        """The last holder to go hands what is owed on to a task."""
        self.used_at = time.monotonic()
        if self.holders == 1 and self.owes and self._pause_left() <= 0 and not self._tasks.stopped:
            task = self._tasks.start(f"update {self}", self._catch_up)
            task.add_done_callback(lambda _: self._release())
            return
        self.holders -= 1
        if not self.holders:
            self._released.set()
            self._released.clear()

    async def _catch_up(self) -> None:
        await self._note()
        if self._owed:
            await self.show()

    async def _attempt(
        self, click: Interaction | None, *, new: bool, only_edit: bool = False
    ) -> None:
        """Send the latest state until it is the one that arrived last."""
        attempt: Attempt | None = None
        while not attempt or attempt.calls_left:
            revision = self._revision
            value, place = await self._load()
            if not (click or new or place.message_id):  # a first message is for `show_first`
                self._owed = False
                return
            attempt = attempt or Attempt(self._sender, str(self), place, click, new)
            route = routes.choose(attempt.known)
            if only_edit and route in (None, Route.SEND, Route.FOLLOW_UP):
                return
            if route is None:
                await self._give_up(channel_gone=False)
                return
            target = attempt.known.message_id or 0
            replaced = place.venue.shared and 0 < target < (place.message_id or 0)
            # This call pays what is owed, unless it goes to an old message or is behind already.
            self._owed &= replaced or revision != self._revision
            context = self._context(place, click, attempt.digits)
            if attempt.as_text or not target:
                context = replace(context, pictures=not attempt.as_text, new=not target)
            post = await self._source.draw(value, context)
            if route is Route.SEND:
                revision = self._sending = self._sending or revision
            try:
                message, whole = await attempt.call(route, post)
            except calls.ERRORS as error:
                if attempt.reroute(route, error):
                    continue
                raise
            if place.venue.shared and message.flags.ephemeral:
                await self._forced_private(click, message.id)
                return
            self._failures, self._settled, self._sending = 0, True, None
            self._next_call_at = time.monotonic() + self._source.interval
            if not replaced and message.id != place.message_id:
                self._message_id, self._unnoted = message.id, place.venue.shared
                # A nonce that was used before brings back an older post, which has pinged another.
                sent = not target and all(
                    text.mention(each) in message.content for each in post.pings
                )
                self._first_shown = value if self._unnoted and sent else None
                await self._note()
            await self._source.arrived(value)
            current = replaced or (whole and revision == self._revision)
            self._owed |= not current
            if current or self._source.interval:
                return

    async def _forced_private(self, click: Interaction | None, message_id: int) -> None:
        await self._give_up(channel_gone=False)
        if click:
            await responses.edit_original(click, notices.forced_private(origin.language_of(click)))
        else:  # a follow-up, and the message that it was to replace stays
            await self._sender.delete(None, message_id)

    async def _load(self) -> tuple[Any, Place]:
        value, place = await self._source.load(self._id)
        newer = self._message_id > (place.message_id or 0)
        return value, place._replace(message_id=self._message_id) if newer else place

    async def _note(self) -> None:
        """While the disk is full, the id stays in memory, so the message is not sent again."""
        try:
            if self._unnoted:
                await self._source.note(self._id, self._message_id, self._first_shown)
                self._unnoted, self._first_shown = False, None
        except Exception as error:
            calls.log_failure("note a new message", error)
            self._unnoted = self._pause(error)

    def _pause(self, error: Exception) -> bool:
        """False after a refusal: then nothing is owed until the next change."""
        pause = calls.pause_after(error, self._failures)
        self._failures += 1
        self._next_call_at = time.monotonic() + (pause or _REST_AFTER_REFUSAL)
        if pause is None:
            self._owed, self._settled = False, True
        return pause is not None

    def _pause_left(self) -> float:
        return self._next_call_at - time.monotonic()

    async def _give_up(self, *, channel_gone: bool) -> None:
        if not self._unnoted:
            with suppress(YahtzeeError):  # the next call finds it out again
                await self._source.give_up(self._id, channel_gone=channel_gone)
        self._owed, self._settled = False, True
