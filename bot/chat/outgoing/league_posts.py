"""A league's messages: a night's announcement, the table after it, and a month's champion."""

from dataclasses import dataclass

from bot.chat.outgoing.source import Place, Source
from bot.chat.views import league as views
from bot.chat.views.context import RenderContext
from bot.chat.views.post import Post
from bot.storage.leagues import Leagues, Plan
from bot.storage.months import Months
from bot.storage.rankings import Measure, Ranking, Rankings
from bot.tables import venues
from bot.tables.calendar import Period, next_month
from bot.tables.jobs import Subject
from bot.tables.leagues import Month, Night


@dataclass(frozen=True)
class Announcements(Source[tuple[Night, Plan]]):
    subject = Subject.NIGHT
    leagues: Leagues

    async def load(self, subject_id: int) -> tuple[tuple[Night, Plan], Place]:
        night, plan = await self.leagues.night(subject_id)
        channel_id = night.channel_id if night.coming or night.announcement_id else None
        return (night, plan), _place(plan, channel_id, night.announcement_id)

    async def draw(self, value: tuple[Night, Plan], context: RenderContext) -> Post:
        night, plan = value
        return views.announcement(context.t, night, plan.party(night))

    async def note(self, subject_id: int, message_id: int, shown: object) -> None:
        await self.leagues.note_message(self.subject, subject_id, message_id)


@dataclass(frozen=True)
class TablePosts(Source[tuple[Night, Plan]]):
    subject = Subject.TABLE
    leagues: Leagues
    months: Months

    async def load(self, subject_id: int) -> tuple[tuple[Night, Plan], Place]:
        night, plan = await self.leagues.night(subject_id)
        return (night, plan), _place(plan, night.channel_id, night.table_id)

    async def draw(self, value: tuple[Night, Plan], context: RenderContext) -> Post:
        night, plan = value
        table = await self.months.table(night.guild_id, night.day.replace(day=1), until=night)
        return views.table(context, table, plan.next_start)

    async def note(self, subject_id: int, message_id: int, shown: object) -> None:
        await self.leagues.note_message(self.subject, subject_id, message_id)


@dataclass(frozen=True)
class Crowns(Source[tuple[Month, Plan]]):
    subject = Subject.MONTH
    leagues: Leagues
    months: Months
    rankings: Rankings

    async def load(self, subject_id: int) -> tuple[tuple[Month, Plan], Place]:
        month = await self.months.load(subject_id)
        plan = await self.leagues.plan(month.guild_id)
        assert plan
        return (month, plan), _place(plan, month.channel_id, month.message_id)

    async def draw(self, value: tuple[Month, Plan], context: RenderContext) -> Post:
        month, plan = value
        daily = Ranking(month.guild_id, "", Measure.DAILY, Period.LAST_MONTH)
        best = await self.rankings.top(daily, 1, next_month(month.first_day), plan.server.zone)
        return views.crown(context, await self.months.table(month.guild_id, month.first_day), best)

    async def note(self, subject_id: int, message_id: int, shown: object) -> None:
        await self.months.note_message(subject_id, message_id)


def _place(plan: Plan, channel_id: int | None, message_id: int | None) -> Place:
    return Place(venues.CHANNEL, plan.league.guild_id, channel_id, message_id, plan.language)
