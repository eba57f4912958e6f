"""Calls to Discord: how long they may take, and what their failures mean."""

import asyncio
from collections.abc import Coroutine
from enum import Enum, auto
from typing import Any, TypeVar

import aiohttp
import discord

TIMEOUT = 10
ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
"""All that a call can end in. A timeout is an OSError."""

_Result = TypeVar("_Result")
_under_way: set[asyncio.Task[Any]] = set()


class Failure(Enum):
    PASSING = auto()
    BAD_PAYLOAD = auto()
    """For a board: the attachment to keep was replaced by an edit that overtook this one."""
    TOKEN_LOST = auto()
    MESSAGE_LOST = auto()
    CHANNEL_LOST = auto()
    THROTTLED = auto()
    """A 429 that discord.py has given up waiting for."""
    REFUSED = auto()

    @classmethod
    def of(cls, error: BaseException) -> "Failure":
        if not isinstance(error, discord.HTTPException) or error.status >= 500:
            return cls.PASSING
        return cls.THROTTLED if error.status == 429 else _BY_CODE.get(error.code, cls.REFUSED)


_BY_CODE = {
    10003: Failure.CHANNEL_LOST,
    10008: Failure.MESSAGE_LOST,
    10015: Failure.TOKEN_LOST,
    10062: Failure.TOKEN_LOST,  # too late
    30046: Failure.MESSAGE_LOST,  # old, and edited too often
    40060: Failure.PASSING,  # an answer that seemed lost did arrive
    50027: Failure.TOKEN_LOST,
    50035: Failure.BAD_PAYLOAD,
    50083: Failure.MESSAGE_LOST,  # in an archived thread, which a new message reopens
}


async def in_channel(call: Coroutine[Any, Any, _Result]) -> _Result:
    """Stop waiting after `TIMEOUT`, but never cancel the call.

    Cancelled while it sits out the global rate limit, discord.py would hold back all later calls.
    """
    task = asyncio.create_task(call)
    _under_way.add(task)
    task.add_done_callback(_forget)
    await asyncio.wait((task,), timeout=TIMEOUT)
    if not task.done():
        raise TimeoutError
    return task.result()


def _forget(task: asyncio.Task[Any]) -> None:
    _under_way.discard(task)
    if not task.cancelled():
        task.exception()  # or asyncio would log one that came too late to matter
