"""The lobby's controls."""

from discord import Interaction

from bot.chat.answers.cog import Cog, click
from bot.chat.answers.moves import Moves
from bot.chat.incoming import controls, origin, permissions
from bot.rules.game import MAX_SEATS
from bot.sessions import limits
from bot.storage.games import Games
from bot.tables import challenges, lobby


class Lobby(Cog):
    moves: Moves
    games: Games
    invitations: limits.Invitations

    @click
    async def join(self, interaction: Interaction, control: controls.Join) -> None:
        await limits.check_open_games(self.games, interaction.user.id, besides=control.game_id)
        person = origin.request(interaction).seat
        await self.moves.play(interaction, control, lobby.join, person)

    @click
    async def leave(self, interaction: Interaction, control: controls.Leave) -> None:
        await self.moves.play(interaction, control, lobby.leave, interaction.user.id)

    @click
    async def begin(self, interaction: Interaction, control: controls.Begin) -> None:
        # This click's id was unknown when the secret was drawn, so nobody could choose the dice.
        salt = str(interaction.id)
        await self.moves.play(interaction, control, lobby.begin, interaction.user.id, salt)

    @click
    async def cancel(self, interaction: Interaction, control: controls.Cancel) -> None:
        user_id, moderator = interaction.user.id, permissions.is_moderator(interaction)
        await self.moves.play(interaction, control, lobby.cancel, user_id, moderator=moderator)

    @click
    async def computer(self, interaction: Interaction, control: controls.AddComputer) -> None:
        level = control.picked(interaction)
        await self.moves.play(
            interaction, control, lobby.add_computer, interaction.user.id, level, control.seat
        )

    @click
    async def reserve(self, interaction: Interaction, control: controls.Reserve) -> None:
        guests = origin.picked_people(interaction, control.all_picked(interaction)[: MAX_SEATS - 1])
        await self.moves.play(interaction, control, lobby.reserve, interaction.user.id, guests)

    @click
    async def open_to_all(self, interaction: Interaction, control: controls.OpenToAll) -> None:
        await self.moves.play(interaction, control, lobby.reserve, interaction.user.id, {})

    @click
    async def remove(self, interaction: Interaction, control: controls.Remove) -> None:
        target = control.picked(interaction)
        await self.moves.play(interaction, control, lobby.remove, interaction.user.id, target)

    @click
    async def rules(self, interaction: Interaction, control: controls.ChooseRules) -> None:
        user_id, choice = interaction.user.id, control.picked(interaction)
        await self.moves.play(interaction, control, lobby.choose, user_id, choice)

    @click
    async def accept(self, interaction: Interaction, control: controls.Accept) -> None:
        await limits.check_open_games(self.games, interaction.user.id, besides=control.game_id)
        person, salt = origin.request(interaction).seat, str(interaction.id)
        table = await self.moves.play(interaction, control, challenges.accept, person, salt)
        if table:
            self.invitations.accepted(table.host_id, interaction.user.id)

    @click
    async def decline(self, interaction: Interaction, control: controls.Decline) -> None:
        user_id, salt = interaction.user.id, str(interaction.id)
        await self.moves.play(interaction, control, challenges.decline, user_id, salt)
