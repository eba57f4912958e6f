"""The yardstick: the least that a discord.py bot can do with a click, which is to light a die."""

import os

import discord

client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)


def dice(lit: int | None) -> discord.ui.View:
    view, styles = discord.ui.View(timeout=None), discord.ButtonStyle
    for die in range(5):
        style = styles.success if die == lit else styles.secondary
        view.add_item(
            discord.ui.Button(style=style, label=f"{die + 1}", custom_id=f"yz:hold:{die}")
        )
    view.add_item(discord.ui.Button(label="Roll", custom_id="yz:roll:0"))
    view.stop()
    return view


@client.event
async def on_interaction(interaction: discord.Interaction) -> None:
    if interaction.type is discord.InteractionType.component:
        await interaction.response.edit_message(view=dice(int(interaction.data["custom_id"][-1])))
    else:
        await interaction.response.send_message("Floor", view=dice(None))


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
