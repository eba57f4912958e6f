"""A person's data as a file. It is packed as it is read, so its size costs little memory."""

import asyncio
import io
import json
import zipfile
from collections.abc import AsyncIterator

from bot.storage.people import People

NAME = "yahtzee-data"
LARGEST_PLAIN = 4_000_000
"""Bytes."""


async def as_file(people: People, user_id: int, limit: int) -> tuple[str, bytes]:
    """Its name and content. Zipped only if it is large, since a phone opens text more easily."""
    packed, name = io.BytesIO(), f"{NAME}.json"
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        with archive.open(name, "w") as file:
            async for piece in _pieces(people, user_id):
                await asyncio.to_thread(file.write, piece.encode())
        if archive.getinfo(name).file_size <= min(limit, LARGEST_PLAIN):
            return name, archive.read(name)
    return f"{NAME}.zip", packed.getvalue()


async def _pieces(people: People, user_id: int) -> AsyncIterator[str]:
    """One JSON object, with a line for each row."""
    head = {"format": "yahtzee-bot data", "version": 1, "user_id": str(user_id)}
    yield json.dumps(head).removesuffix("}")
    for table, batches in (await people.export(user_id)).items():
        yield f',\n"{table}": ['
        before = "\n"
        async for rows in batches:
            if rows:
                yield before + ",\n".join(map(json.dumps, rows))
                before = ",\n"
        yield "]"
    yield "}\n"
