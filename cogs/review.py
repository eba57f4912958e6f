"""Looking back at a finished game: its review, and the check of its dice."""

import asyncio
from datetime import date

from discord import Interaction

from bot import records
from bot.chat.answers import replies
from bot.chat.answers.cog import Cog, click
from bot.chat.answers.reviews import Reviews
from bot.chat.incoming import controls, origin, permissions
from bot.chat.incoming.rate_limit import RateLimit
from bot.chat.views import review as views
from bot.chat.views import seats, text
from bot.chat.views.post import Post, Upload
from bot.errors import Denied, Refused
from bot.rules.dice import fingerprint
from bot.storage.days import DayStore
from bot.strategy.chances import course


class LookingBack(Cog):
    rate_limit: RateLimit
    reviews: Reviews
    days: DayStore

    @click
    async def review(self, interaction: Interaction, control: controls.OpenReview) -> None:
        self.rate_limit.check(interaction.user.id)
        if sealed := await self.reviews.own_sealed(interaction, control.game_id):
            post = views.sealed(origin.language_of(interaction), *sealed)
        else:
            post = await self._summary(interaction, control.game_id, None)
        await replies.send(interaction, post)

    @click
    async def own_day(self, interaction: Interaction, control: controls.ReviewDay) -> None:
        day = date.fromordinal(min(max(control.ordinal, 1), date.max.toordinal()))
        event = await self.days.on(origin.scope(interaction), day)
        if not event or not (game_id := await self.days.game_of(event, interaction.user.id)):
            raise Refused(Denied.NOT_PLAYED)
        await self.review(interaction, controls.OpenReview(game_id))

    @click
    async def seat(self, interaction: Interaction, control: controls.ReviewSeat) -> None:
        picked = controls.ReviewSummary(control.game_id, control.picked(interaction))
        await self.summary(interaction, picked)

    @click
    async def summary(self, interaction: Interaction, control: controls.ReviewSummary) -> None:
        self.rate_limit.check(interaction.user.id)
        post = await self._summary(interaction, control.game_id, control.seat)
        await replies.update(interaction, post)

    @click
    async def verify(self, interaction: Interaction, control: controls.Verify) -> None:
        self.rate_limit.check(interaction.user.id)
        table, game = await self.reviews.finished(interaction, control.game_id)
        t = origin.language_of(interaction)
        names = [seats.plain_label(t, table, at) for at in range(len(table.seats))]
        record = records.write(game, names)
        try:
            await asyncio.to_thread(records.verify, record)
        except records.BadRecord as error:
            verdict = t("⚠️ This game does not check out. {why}", why=text.literal(str(error)))
        else:
            verdict = t(
                "✅ I played this game again from its secret: every roll, move and total matches.\n"
                "The start of this hash was shown when the game began: `{hash}`",
                hash=fingerprint(table.secret),
            )
        file = Upload(f"yahtzee-{table.id}.json", lambda: record)
        upload = file if permissions.can_attach(interaction) else None
        content = text.lines(
            verdict,
            t("The secret: `{secret}`", secret=table.secret.hex()),
            t("To check without me, run `yahtzee-bot verify` on this file.") if upload else None,
        )
        await replies.send(interaction, Post(content, upload=upload))

    async def _summary(self, interaction: Interaction, game_id: int, seat: int | None) -> Post:
        t = origin.language_of(interaction)
        study = await self.reviews.study(interaction, game_id, seat)
        table, game, contest = study.table, study.game, study.contest
        chances = await asyncio.to_thread(course, contest, game) if contest else None
        files = permissions.can_attach(interaction)
        chart = views.chart(t, table, game, study.strategy, chances) if files else None
        return views.summary(t, table, study.seat, study.review, chances, chart, own=study.own)
