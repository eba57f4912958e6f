"""A day's results, as a live message in the channel that its server has chosen."""

from dataclasses import dataclass

import discord

from bot.chat.outgoing.source import Place, Source
from bot.chat.views import daily as views
from bot.chat.views.context import RenderContext
from bot.chat.views.post import Post
from bot.storage.days import DayStore
from bot.storage.rankings import Line, Measure, Ranking, Rankings
from bot.storage.servers import Servers
from bot.tables import venues
from bot.tables.calendar import Period
from bot.tables.days import Day
from bot.tables.jobs import Subject

_SUNDAY = 6


@dataclass(frozen=True)
class DayPosts(Source[Day]):
    subject = Subject.DAY
    client: discord.Client
    days: DayStore
    servers: Servers
    rankings: Rankings

    async def load(self, subject_id: int) -> tuple[Day, Place]:
        day = await self.days.load(subject_id)
        server = await self.servers.load(day.scope_id)
        guild = self.client.get_guild(day.scope_id)
        code = server.language or (guild.preferred_locale.value if guild else "en")
        channel_id = day.posted_in if day.message_id else server.channel_id
        return day, Place(venues.CHANNEL, day.scope_id, channel_id, day.message_id, code)

    async def draw(self, value: Day, context: RenderContext) -> Post:
        zone = (await self.servers.load(value.scope_id)).zone

        async def lines(period: Period) -> list[Line]:
            ranking = Ranking(value.scope_id, value.variant.id, Measure.DAILY, period)
            return await self.rankings.top(ranking, views.PODIUM, value.date, zone)

        week = await lines(Period.WEEK) if value.date.weekday() == _SUNDAY else []
        played = await self.days.played(value)
        return views.results(context.t, value, await lines(Period.ALL), played, week)

    async def note(self, subject_id: int, message_id: int, shown: Day | None) -> None:
        await self.days.note_post(subject_id, message_id)

    async def give_up(self, subject_id: int, *, channel_gone: bool) -> None:
        await self.days.note_post(subject_id, None)
