"""A message ready to send."""

import asyncio
import io
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import discord

from bot.chat.views.components import Component

_ROW = 1
_PAINTER = ThreadPoolExecutor(1)
"""Makes one file at a time, since a chart takes 10 MB while it is drawn."""


class _Rows(discord.ui.View):
    """Stopped at once, so that discord.py stores nothing. The router answers the clicks."""

    def __init__(self, rows: Sequence[Sequence[Component]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return [{"type": _ROW, "components": list(row)} for row in self._rows if row]


@dataclass(frozen=True, slots=True)
class Upload:
    """A file that is made only if the message does not have it yet."""

    name: str
    make: Callable[[], bytes]
    describe: Callable[[], str] = str
    """Gives the alt text. By default there is none."""
    card: bool = False
    """True for a scorecard.

    An edit keeps an attachment of the same name, and drawing it is so quick that it needs no
    thread.
    """


@dataclass(frozen=True, slots=True)
class Post:
    content: str
    rows: Sequence[Sequence[Component]] = ()
    upload: Upload | None = None
    pings: Sequence[int] = ()
    role: int | None = None
    """The id of a role to ping."""
    everyone: bool = False

    async def as_new(self) -> dict[str, Any]:
        """The arguments with which discord.py sends it."""
        view, mentions = _Rows(self.rows), self._mentions()
        files = await self._files()
        return {"content": self.content, "view": view, "files": files, "allowed_mentions": mentions}

    async def as_edit(self, kept: Sequence[discord.Attachment] = ()) -> dict[str, Any]:
        """The same for an edit, which uploads nothing if the file is among those `kept`."""
        files = kept or await self._files()
        edit = {"content": self.content, "view": _Rows(self.rows), "attachments": files}
        return edit | {"allowed_mentions": self._mentions()} if self.pings else edit

    def _mentions(self) -> discord.AllowedMentions:
        """Whom it may ping. An edit pings nobody, but without this it would drop their mentions."""
        users = [discord.Object(user_id) for user_id in self.pings]
        roles = [discord.Object(self.role)] if self.role else False
        return discord.AllowedMentions(everyone=self.everyone, roles=roles, users=users)

    async def _files(self) -> list[discord.File]:
        if self.upload is None:
            return []
        make, loop = self.upload.make, asyncio.get_running_loop()
        data = make() if self.upload.card else await loop.run_in_executor(_PAINTER, make)
        alt_text = self.upload.describe()[:1024] or None
        return [discord.File(io.BytesIO(data), self.upload.name, description=alt_text)]

    def among(self, attachments: Iterable[discord.Attachment]) -> list[discord.Attachment]:
        """Those of a message's attachments that have the name of this post's upload."""
        return [file for file in attachments if self.upload and file.filename == self.upload.name]
