"""Stepping through a finished game, and trying one's mistakes again. It changes no game."""

from discord import Interaction

from bot.chat.answers import replies
from bot.chat.answers.cog import Cog, click
from bot.chat.answers.reviews import Reviews, Study
from bot.chat.incoming import controls
from bot.chat.views import coach as views
from bot.errors import Refused
from bot.rules.game import from_bits
from bot.strategy.choices import Choice, Keep, Score, ranked
from bot.strategy.review import weigh
from bot.tables.refusals import Denied


class Coach(Cog):
    reviews: Reviews

    @click
    async def step(self, interaction: Interaction, control: controls.ShowStep) -> None:
        study = await self._study(interaction, control.game_id, control.seat, control.step)
        context = self.reviews.context(interaction)
        await replies.update(
            interaction,
            views.step(context, study.table, study.seat, study.review, control.step, own=study.own),
        )

    @click
    async def retry(self, interaction: Interaction, control: controls.Retry) -> None:
        await self.hold(interaction, controls.RetryHold(control.game_id, control.step, 0))

    @click
    async def hold(self, interaction: Interaction, control: controls.RetryHold) -> None:
        study = await self._own(interaction, control)
        context = self.reviews.context(interaction)
        await replies.update(
            interaction,
            views.puzzle(
                context,
                study.table,
                study.seat,
                study.review,
                control.step,
                from_bits(control.bits),
            ),
        )

    @click
    async def roll(self, interaction: Interaction, control: controls.RetryRoll) -> None:
        await self.keep(
            interaction, controls.RetryKeep(control.game_id, control.step, control.bits)
        )

    @click
    async def keep(self, interaction: Interaction, control: controls.RetryKeep) -> None:
        study = await self._own(interaction, control)
        dice = study.review.steps[control.step].position.dice
        await self._answer(
            interaction,
            study,
            control,
            Keep(tuple(sorted(dice[at] for at in from_bits(control.bits)))),
        )

    @click
    async def row(self, interaction: Interaction, control: controls.RetryRow) -> None:
        await self._answer(
            interaction, await self._own(interaction, control), control, Score(control.row)
        )

    @click
    async def score(self, interaction: Interaction, control: controls.RetryScore) -> None:
        await self.row(
            interaction,
            controls.RetryRow(control.game_id, control.step, control.picked(interaction)),
        )

    @click
    async def solution(self, interaction: Interaction, control: controls.RetrySolution) -> None:
        await self._answer(interaction, await self._own(interaction, control), control, None)

    async def _answer(
        self,
        interaction: Interaction,
        study: Study,
        control: controls.OfStep,
        choice: Choice | None,
    ) -> None:
        position = study.review.steps[control.step].position
        if choice and choice not in ranked(
            study.strategy, position.card, position.dice, position.rolls_left
        ):
            raise Refused(Denied.MALFORMED)
        tried = weigh(study.strategy, study.contest, position, choice) if choice else None
        context = self.reviews.context(interaction)
        await replies.update(
            interaction,
            views.answer(context, study.table, study.seat, study.review, control.step, tried),
        )

    async def _own(self, interaction: Interaction, control: controls.OfStep) -> Study:
        study = await self._study(interaction, control.game_id, None, control.step)
        if not study.own:
            raise Refused(Denied.NOT_SEATED)
        return study

    async def _study(
        self, interaction: Interaction, game_id: int, seat: int | None, step: int
    ) -> Study:
        study = await self.reviews.study(interaction, game_id, seat)
        if step >= len(study.review.steps):
            raise Refused(Denied.MALFORMED)
        return study
