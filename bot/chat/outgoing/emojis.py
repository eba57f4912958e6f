"""The dice as application emojis, uploaded once. Until then, buttons show digits."""

import asyncio
import time
from itertools import product

import discord

from bot.chat.outgoing import calls
from bot.pictures import dice
from bot.rules.dice import FACES

_REST = 60
NAMES = {
    (face, held): f"die_{face}_held" if held else f"die_{face}"
    for face, held in product(FACES, (False, True))
}


class DiceEmojis:
    def __init__(self, client: discord.Client) -> None:
        self.faces: dict[tuple[int, bool], discord.PartialEmoji] = {}
        """By face, and whether it is held."""
        self._client, self._rests_until = client, 0.0
        self._uploading: asyncio.Task[None] | None = None

    def start_upload(self) -> None:
        """Also after a refusal that an emoji may have caused, but not in a loop."""
        if self._uploading is None or (
            self._uploading.done() and time.monotonic() > self._rests_until
        ):
            self.faces, self._rests_until = {}, time.monotonic() + _REST * bool(self._uploading)
            self._uploading = asyncio.create_task(self._upload())

    def stop(self) -> None:
        if self._uploading:
            self._uploading.cancel()

    async def _upload(self) -> None:
        self.faces = await provide(self._client)


async def provide(client: discord.Client) -> dict[tuple[int, bool], discord.PartialEmoji]:
    """All twelve or, since a mix would look broken, none."""
    try:
        there = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
        for (face, held), name in NAMES.items():
            if name not in there:
                image = await asyncio.to_thread(dice.emoji, face, held=held)
                there[name] = await client.create_application_emoji(name=name, image=image)
    except calls.ERRORS as error:
        calls.log_failure("upload the dice, so buttons show digits until the next start", error)
        return {}
    return {key: discord.PartialEmoji(name=name, id=there[name].id) for key, name in NAMES.items()}
