"""A party: any number play at once, each on a private board with the same dice."""

import discord
from discord import app_commands

from bot.chat.answers import replies
from bot.chat.answers.cog import WHICH_VARIANT, Cog, VariantOption, command
from bot.chat.answers.moves import Moves
from bot.chat.incoming import controls, origin, permissions
from bot.chat.incoming.ids import click
from bot.chat.outgoing.parties import Parties
from bot.chat.views import party as views
from bot.chat.views.post import Post
from bot.errors import Refused
from bot.locales import translatable
from bot.sessions.events import LiveEvents
from bot.sessions.limits import RateLimit
from bot.storage.events import Events
from bot.storage.servers import Servers
from bot.tables.events import MINUTES, MOST_GAMES, MOST_MINUTES, Event, Party
from bot.tables.refusals import Denied


class GameNight(Cog):
    rate_limit: RateLimit
    events: Events
    servers: Servers
    live: LiveEvents
    parties: Parties
    moves: Moves

    @command(translatable("party"), translatable("Any number play at once, on the same dice"))
    @app_commands.describe(
        variant=WHICH_VARIANT,
        games=translatable("How many games add up to the title"),
        minutes=translatable("How long each game may take (10 unless stated)"),
    )
    async def party(
        self,
        interaction: discord.Interaction,
        variant: VariantOption | None = None,
        games: app_commands.Range[int, 1, MOST_GAMES] = 1,
        minutes: app_commands.Range[int, 1, MOST_MINUTES] = MINUTES,
    ) -> None:
        request, channel_id = origin.request(interaction), origin.channel(interaction)
        self.rate_limit.check(request.user_id)
        if (there := await self.events.party_in(channel_id)) and there.party:
            t = origin.language_of(interaction)
            await replies.send(
                interaction,
                Post(t("A party is running here already."), [[views.play_button(t, there.party)]]),
            )
            return
        server = await self.servers.load(request.scope_id)
        party = Party(
            request.id,
            request.user_id,
            channel_id,
            request.chat,
            server.language or request.language,
            games,
            minutes,
        )
        event = await self.live.open_party(request, party, variant or server.variant)
        seen = False
        try:
            seen = await self.parties.open(interaction, event, party)
        finally:
            if not seen:  # or it would keep the next party out
                await self.live.close(event, last=True)

    @click
    async def play(self, interaction: discord.Interaction, control: controls.PlayParty) -> None:
        self.rate_limit.check(interaction.user.id)
        event, party = await self._find(interaction, control.party_id)
        on_its_message = interaction.message and interaction.message.id == party.message_id
        if on_its_message and self.parties.needs_click(party):
            await self.parties.answer(interaction, event, party)
        own = (
            [
                each
                for each in await self.events.members(party.id)
                if each.user_id == interaction.user.id
            ]
            if event.over
            else []
        )
        game_id = (
            max(own).game_id if own else await self.live.join(event, origin.request(interaction))
        )
        await self.moves.open(interaction, game_id)

    @click
    async def refresh(
        self, interaction: discord.Interaction, control: controls.RefreshParty
    ) -> None:
        await self.parties.answer(interaction, *await self._find(interaction, control.party_id))

    @click
    async def place(self, interaction: discord.Interaction, control: controls.PartyPlace) -> None:
        await replies.send(interaction, await self._page(interaction, control.party_id, None))

    @click
    async def page(self, interaction: discord.Interaction, control: controls.PartyPage) -> None:
        await replies.update(
            interaction, await self._page(interaction, control.party_id, control.page)
        )

    @click
    async def end(self, interaction: discord.Interaction, control: controls.EndParty) -> None:
        (event, party) = await self._find(interaction, control.party_id)
        t = origin.language_of(interaction)
        if interaction.user.id != party.host_id and not permissions.is_moderator(interaction):
            raise Refused(Denied.ORGANISER_ONLY)
        if event.over:
            raise Refused(Denied.PARTY_OVER)
        if not control.sure:
            if (
                self.parties.needs_click(party)
                and interaction.message
                and interaction.message.id == party.message_id
            ):
                await self.parties.answer(interaction, event, party)
            await replies.send(interaction, views.end_question(t, party))
            return
        await interaction.response.defer()
        await self.live.close(event, last=True)
        await replies.update(interaction, Post(t("The party is over.")))

    async def _find(self, interaction: discord.Interaction, party_id: int) -> tuple[Event, Party]:
        event = await self.live.party(party_id)
        if not event.party or event.party.channel_id != interaction.channel_id:
            raise Refused(Denied.NO_SUCH_GAME)
        return event, event.party

    async def _page(
        self, interaction: discord.Interaction, party_id: int, number: int | None
    ) -> Post:
        event, party = await self._find(interaction, party_id)
        t = origin.language_of(interaction)
        members = await self.events.members(party_id)
        return views.page(t, event, party, members, interaction.user.id, number)
