"""Looking back at a finished game: its review, and the check of its dice."""

import asyncio
from datetime import date

import discord

from bot import records
from bot.chat import controls, permissions, places, replies
from bot.chat.cog import Cog
from bot.chat.control import click
from bot.chat.views import advice, text
from bot.chat.views.post import Post, Upload
from bot.errors import Refused
from bot.rules.dice import fingerprint
from bot.rules.game import Game
from bot.sessions.clock import Clock
from bot.sessions.limits import RateLimit
from bot.sessions.tables import Tables
from bot.storage.events import Events
from bot.strategy.cache import StrategyCache
from bot.strategy.review import review
from bot.tables import access
from bot.tables.refusals import Denied
from bot.tables.table import Table


class Review(Cog):
    clock: Clock
    rate_limit: RateLimit
    strategies: StrategyCache
    tables: Tables
    events: Events

    @click
    async def review(self, interaction: discord.Interaction, control: controls.Review) -> None:
        table, game = await self._finished(interaction, control.game_id)
        users = [seat.user_id for seat in table.seats]
        own = users.index(interaction.user.id) if interaction.user.id in users else 0
        await replies.send(interaction, await self._review(interaction, table, game, own))

    @click
    async def own_day(self, interaction: discord.Interaction, control: controls.ReviewDay) -> None:
        day = date.fromordinal(min(max(control.ordinal, 1), date.max.toordinal()))
        event = await self.events.on_day(places.scope(interaction), day)
        if not event or not (game_id := await self.events.game_of(event, interaction.user.id)):
            raise Refused(Denied.NOT_PLAYED)
        await self.review(interaction, controls.Review(game_id))

    @click
    async def seat(self, interaction: discord.Interaction, control: controls.ReviewSeat) -> None:
        table, game = await self._finished(interaction, control.game_id)
        seat = control.picked(interaction)
        if seat >= len(table.seats):
            raise Refused(Denied.MALFORMED)
        await replies.update(interaction, await self._review(interaction, table, game, seat))

    @click
    async def verify(self, interaction: discord.Interaction, control: controls.Verify) -> None:
        table, game = await self._finished(interaction, control.game_id)
        t = replies.language_of(interaction)
        record = records.write(
            game, [text.plain_label(t, table, at) for at in range(len(table.seats))]
        )
        try:
            await asyncio.to_thread(records.verify, record)
        except records.BadRecord as error:
            verdict = t("⚠️ This game does not check out. {why}", why=text.literal(str(error)))
        else:
            verdict = t(
                "✅ I played this game again from its secret: every roll, move and total matches.\n"
                "The board showed the start of this hash: `{hash}`",
                hash=fingerprint(table.secret),
            )
        upload = (
            Upload(f"yahtzee-{table.id}.json", lambda: record)
            if permissions.can_attach(interaction)
            else None
        )
        content = text.lines(
            verdict,
            t("The secret: `{secret}`", secret=table.secret.hex()),
            t("To check without me, run `yahtzee-bot verify` on this file.") if upload else None,
        )
        await replies.send(interaction, Post(content, upload=upload))

    async def _finished(self, interaction: discord.Interaction, game_id: int) -> tuple[Table, Game]:
        self.rate_limit.check(interaction.user.id)
        table, now = await self.tables.get(game_id), self.clock.now(places.scope(interaction))
        return table, access.unsealed(table, interaction.user.id, places.scope(interaction), now)

    async def _review(
        self, interaction: discord.Interaction, table: Table, game: Game, seat: int
    ) -> Post:
        t, strategy = (
            replies.language_of(interaction),
            await replies.strategy(interaction, self.strategies, table.variant),
        )
        found = await asyncio.to_thread(review, strategy, game, seat)
        chart = (
            advice.outlook_chart(t, table, game, strategy)
            if permissions.can_attach(interaction)
            else None
        )
        return advice.review(t, table, seat, found, chart, interaction.user.id)
