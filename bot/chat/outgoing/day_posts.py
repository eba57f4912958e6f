"""Posting a day's results in the channel that its server has chosen."""

import time
from dataclasses import dataclass, field, replace
from datetime import date

from bot.chat.outgoing import calls
from bot.chat.outgoing.calls import Failure
from bot.chat.outgoing.delivery import Channels, nonce_for
from bot.chat.views import daily as views
from bot.chat.views.post import Post
from bot.locales import language
from bot.storage.events import Events
from bot.storage.rankings import Measure, Ranking, Rankings
from bot.storage.servers import Servers, ServerSettings
from bot.tables.calendar import Period
from bot.tables.events import Event

PAUSE_AFTER_FAULT = 60
_SUNDAY = 6


@dataclass(frozen=True)
class DayPosts:
    events: Events
    servers: Servers
    rankings: Rankings
    boards: Channels
    _retry_at: dict[int, float] = field(default_factory=dict)

    async def publish(self, event: Event, day: date) -> None:
        """It is noted afterwards. If a kill comes between, the nonce keeps it to one post."""
        if time.monotonic() < self._retry_at.get(event.id, 0):
            return
        server = await self.servers.load(event.scope_id)
        played = await self.events.count(event)
        if server.channel_id and played:
            post = await self._draw(event, day, server, played)
            failed = False
            try:
                channel = self.boards.channel_at(server.channel_id, event.scope_id)
                await channel.send(post, nonce_for(event.scope_id, day))
            except calls.ERRORS as error:
                calls.log_failure("post a day's results", error)
                if Failure.of(error) in (Failure.PASSING, Failure.THROTTLED):
                    self._retry_at[event.id] = time.monotonic() + PAUSE_AFTER_FAULT
                    return
                failed = True
            if failed != server.post_failed:
                await self.servers.change(
                    event.scope_id, lambda old: replace(old, post_failed=failed)
                )
        self._retry_at.pop(event.id, None)
        await self.events.note_announced(event)

    async def _draw(self, event: Event, day: date, server: ServerSettings, played: int) -> Post:
        ranking = Ranking(event.scope_id, event.variant.id, Measure.DAILY)
        lines = (await self.rankings.page(ranking, 0, day, server.zone)).lines
        week = []
        if day.weekday() == _SUNDAY:
            week = (
                await self.rankings.page(replace(ranking, period=Period.WEEK), 0, day, server.zone)
            ).lines
        guild = self.boards.client.get_guild(event.scope_id)
        t = language(server.language or (guild.preferred_locale.value if guild else "en"))
        return views.results(t, event, day, lines, played, week)
