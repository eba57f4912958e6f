"""What the clicks on a party's message share."""

from dataclasses import dataclass

from discord import ActionRow, Interaction, Message

from bot.chat.incoming import controls, permissions
from bot.chat.incoming.ids import Control
from bot.chat.outgoing.publisher import Publisher
from bot.errors import Denied, Refused
from bot.sessions.parties import Parties
from bot.tables.jobs import Subject
from bot.tables.parties import Party, PartyGame


@dataclass(frozen=True)
class PartyClicks:
    parties: Parties
    publisher: Publisher

    async def find(self, interaction: Interaction, control: controls.OfParty) -> PartyGame:
        game = await self.parties.store.latest(control.party_id)
        if game.party.channel_id != interaction.channel_id:
            raise Refused(Denied.NO_SUCH_GAME)
        return game

    async def refresh_in_chat(self, interaction: Interaction, game: PartyGame) -> None:
        """Once its last token has expired, only a click on the party's message can reach it."""
        party = game.party
        on_it = interaction.message and interaction.message.id == party.message_id
        expired = not self.publisher.sender.last_click(party.message_id)
        if party.chat and on_it and (expired or party.is_cup):
            await self.show(interaction, game)

    def keep(self, interaction: Interaction, party: Party) -> None:
        """In a chat, the token of any click can carry a ping, though it cannot edit the message."""
        if party.chat:
            self.publisher.sender.keep_click(interaction, party.id)

    async def show(self, interaction: Interaction, game: PartyGame) -> None:
        """An end that no token could bring to the bottom gets there with this one."""
        message, clicked = self.publisher.message(Subject.PARTY, game.party.id), interaction.message
        await message.show(interaction)
        if game.over and clicked and _has(clicked, controls.RefreshParty(game.party.id)):
            await message.replace(clicked.id)


def require_organiser(interaction: Interaction, party: Party) -> None:
    if interaction.user.id != party.host_id and not permissions.is_moderator(interaction):
        raise Refused(Denied.ORGANISER_ONLY)


def _has(message: Message, control: Control) -> bool:
    rows = (row.children for row in message.components if isinstance(row, ActionRow))
    return any(each.custom_id == control.id for row in rows for each in row)
