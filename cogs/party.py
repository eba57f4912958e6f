"""A party: any number play at once, each on a private board with the same dice."""

from discord import Interaction, app_commands

from bot.chat.answers import replies
from bot.chat.answers.cog import WHICH_VARIANT, Cog, VariantOption, click, command
from bot.chat.answers.moves import Moves
from bot.chat.answers.parties import PartyClicks, require_organiser
from bot.chat.incoming import controls, origin
from bot.chat.incoming.overload import RateLimit
from bot.chat.outgoing.publisher import Publisher
from bot.chat.views import party as views
from bot.chat.views.post import Post
from bot.errors import Denied, Refused
from bot.jobs.queue import Queue
from bot.locales import translatable
from bot.sessions.clock import Clock
from bot.sessions.parties import Parties
from bot.storage.servers import Servers
from bot.tables.jobs import ClosePartyGame, Subject
from bot.tables.parties import MOST_GAMES, MOST_MINUTES, Party, usual_minutes


class GameNight(Cog):
    rate_limit: RateLimit
    servers: Servers
    parties: Parties
    clock: Clock
    queue: Queue
    publisher: Publisher
    moves: Moves
    clicks: PartyClicks

    @command(translatable("party"), translatable("Any number play at once, on the same dice"))
    @app_commands.describe(
        variant=WHICH_VARIANT,
        games=translatable("How many games add up to the title"),
        minutes=translatable(
            "How long each game may take (10 unless stated, more on a large card)"
        ),
    )
    async def party(
        self,
        interaction: Interaction,
        variant: VariantOption | None = None,
        games: app_commands.Range[int, 1, MOST_GAMES] = 1,
        minutes: app_commands.Range[int, 1, MOST_MINUTES] | None = None,
    ) -> None:
        await self._open(interaction, variant, games, minutes)

    @click
    async def new(self, interaction: Interaction, control: controls.NewParty) -> None:
        await self._open(interaction, None, 1, None)

    async def _open(
        self, interaction: Interaction, key: str | None, games: int, minutes: int | None
    ) -> None:
        request, channel_id = origin.request(interaction), origin.channel(interaction)
        self.rate_limit.check(request.user_id)
        if running := self.parties.by_channel.get(channel_id):
            t = origin.language_of(interaction)
            said = t("A party is running here already.")
            await replies.send(interaction, Post(said, [[views.play_button(t, running)]]))
            return
        server = await self.servers.load(request.scope_id)
        where = request.id, request.scope_id, channel_id, request.chat, request.user_id
        variant = await self.servers.variant(request.scope_id, key)
        language = server.language or request.language
        party = Party(*where, language, variant, games, minutes or usual_minutes(variant))
        await self.parties.open(party, request.token)
        await self.publisher.message(Subject.PARTY, party.id).show(interaction, new=True)

    @click
    async def play(self, interaction: Interaction, control: controls.PlayParty) -> None:
        self.rate_limit.check(interaction.user.id)
        game = await self.clicks.find(interaction, control)
        await self.clicks.refresh_in_chat(interaction, game)
        if not game.over and game.left(self.clock.now(game.party.scope_id)) <= 0:
            await replies.buy_time(interaction)  # the next game may be about to open
            await self.queue.wait_for(ClosePartyGame(game.id))
            game = await self.clicks.find(interaction, control)
        members = await self.parties.store.members(control.party_id) if game.over else []
        own = [each.game_id for each in members if each.user_id == interaction.user.id]
        game_id = max(own) if own else await self.parties.join(game, origin.request(interaction))
        await self.moves.open(interaction, game_id)

    @click
    async def refresh(self, interaction: Interaction, control: controls.RefreshParty) -> None:
        await self.clicks.show(interaction, await self.clicks.find(interaction, control))

    @click
    async def place(self, interaction: Interaction, control: controls.PartyPlace) -> None:
        await replies.send(interaction, await self._page(interaction, control, None))

    @click
    async def page(self, interaction: Interaction, control: controls.PartyPage) -> None:
        await replies.update(interaction, await self._page(interaction, control, control.page))

    @click
    async def end(self, interaction: Interaction, control: controls.EndParty) -> None:
        game = await self.clicks.find(interaction, control)
        t = origin.language_of(interaction)
        require_organiser(interaction, game.party)
        if game.over:
            raise Refused(Denied.PARTY_OVER)
        if not control.sure:
            await self.clicks.refresh_in_chat(interaction, game)
            await replies.send(interaction, views.end_question(t, game.party))
            return
        await interaction.response.defer()
        await self.queue.wait_for(await self.parties.end(game.party))
        await replies.update(interaction, Post(t("The party is over.")))

    async def _page(
        self, interaction: Interaction, control: controls.OfParty, number: int | None
    ) -> Post:
        game = await self.clicks.find(interaction, control)
        members = await self.parties.store.members(control.party_id)
        t = origin.language_of(interaction)
        return views.page(t, game, members, interaction.user.id, number)
