"""The yardstick: a discord.py bot that answers every click with one fixed board."""

import os

import discord

client = discord.AutoShardedClient(
    intents=discord.Intents(guilds=True, guild_messages=True), max_messages=None
)
board: dict[str, object] = {}


@client.event
async def on_interaction(interaction: discord.Interaction) -> None:
    message = interaction.message
    if not board:
        view = discord.ui.View.from_message(message)
        view.stop()
        board.update(content=message.content, view=view)
    await interaction.response.edit_message(**board, attachments=message.attachments)


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
