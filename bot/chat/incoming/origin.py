"""Where an interaction comes from: one of the bot's servers, or a chat outside them."""

import discord

from bot.errors import Refused
from bot.tables.refusals import Denied


def in_own_server(interaction: discord.Interaction) -> bool:
    """discord.py makes up a guild for a server that the bot has not joined, so its id won't do."""
    if interaction.guild_id is None:
        return False
    known = interaction.client.get_guild(interaction.guild_id) is not None
    return interaction.is_guild_integration() or (known and not interaction.is_user_integration())


def server(interaction: discord.Interaction) -> int:
    if interaction.guild_id is None or not in_own_server(interaction):
        raise Refused(Denied.NEEDS_SERVER)
    return interaction.guild_id


def scope(interaction: discord.Interaction) -> int:
    """Whose rankings a game counts in: the server's or, anywhere else, the chat's."""
    return server(interaction) if in_own_server(interaction) else channel(interaction)


def channel(interaction: discord.Interaction) -> int:
    return interaction.channel_id or 0


def chat(interaction: discord.Interaction) -> str | None:
    """Outside the bot's servers: what a link to a message there has before the channel."""
    return None if in_own_server(interaction) else str(interaction.guild_id or "@me")


def can_see(interaction: discord.Interaction, channel_id: int) -> bool:
    """Whether the person is known to see a channel of this place."""
    if channel_id == interaction.channel_id:
        return True
    user, found = interaction.user, interaction.client.get_channel(channel_id)
    if not isinstance(user, discord.Member) or not isinstance(
        found, discord.abc.GuildChannel | discord.Thread
    ):
        return False
    if isinstance(found, discord.Thread) and (found.is_private() or found.parent is None):
        return False
    return found.permissions_for(user).view_channel
