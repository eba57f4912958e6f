"""The dice as application emojis, uploaded once. Until then, buttons show digits."""

import asyncio
from itertools import product

import discord

from bot.chat import calls, replies
from bot.pictures import dice
from bot.rules.dice import FACES

NAMES = {
    (face, held): f"die_{face}_held" if held else f"die_{face}"
    for face, held in product(FACES, (False, True))
}


async def provide(client: discord.Client) -> dict[tuple[int, bool], discord.PartialEmoji]:
    """All twelve or, since a mix would look broken, none."""
    try:
        there = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
        for (face, held), name in NAMES.items():
            if name not in there:
                image = await asyncio.to_thread(dice.emoji, face, held=held)
                there[name] = await client.create_application_emoji(name=name, image=image)
    except calls.ERRORS as error:
        replies.log_failure("upload the dice, so buttons show digits until the next start", error)
        return {}
    return {key: discord.PartialEmoji(name=name, id=there[name].id) for key, name in NAMES.items()}
