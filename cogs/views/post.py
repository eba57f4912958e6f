"""A message ready to send, and the controls that go on it."""

import asyncio
import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import discord

Control = discord.ui.Item[discord.ui.View]
GREY, BLUE = discord.ButtonStyle.secondary, discord.ButtonStyle.primary
GREEN, RED = discord.ButtonStyle.success, discord.ButtonStyle.danger


@dataclass(frozen=True, slots=True)
class Upload:
    """A file that is made only if the message does not have it yet."""

    name: str
    make: Callable[[], bytes]
    describe: Callable[[], str] = str


@dataclass(frozen=True, slots=True)
class Post:
    content: str
    rows: Sequence[Sequence[Control]] = ()
    upload: Upload | None = None

    def view(self) -> discord.ui.View:
        """Stopped at once, so that discord.py stores nothing. The router answers the clicks."""
        view = discord.ui.View(timeout=None)
        for at, row in enumerate(self.rows):
            for control in row:
                control.row = at
                view.add_item(control)
        view.stop()
        return view

    async def files(self) -> list[discord.File]:
        if self.upload is None:
            return []
        data = await asyncio.to_thread(self.upload.make)
        alt_text = self.upload.describe()[:1024] or None
        return [discord.File(io.BytesIO(data), self.upload.name, description=alt_text)]

    def among(self, attachments: Iterable[discord.Attachment]) -> list[discord.Attachment]:
        """The attachment that is this post's upload already, if there is one."""
        return [file for file in attachments if self.upload and file.filename == self.upload.name]


def button(
    label: str | None,
    custom_id: str,
    style: discord.ButtonStyle = GREY,
    *,
    emoji: discord.PartialEmoji | None = None,
    disabled: bool = False,
) -> Control:
    return discord.ui.Button(
        label=label, custom_id=custom_id, style=style, emoji=emoji, disabled=disabled
    )


def menu(
    custom_id: str,
    options: Iterable[tuple[object, str]],
    placeholder: str | None = None,
    *,
    chosen: object = None,
    disabled: bool = False,
) -> Control:
    """A select over (value, label) pairs."""
    return discord.ui.Select(
        custom_id=custom_id,
        placeholder=placeholder,
        disabled=disabled,
        options=[
            discord.SelectOption(label=label, value=str(value), default=value == chosen)
            for value, label in options
        ],
    )
