"""Settings of the interpreter and of malloc that suit a bot: quick clicks, and little memory."""

import asyncio
import ctypes
import gc
import platform
import sys

_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8
"""The numbers by which `mallopt` knows these settings, from malloc.h."""
_SECONDS_BETWEEN_TRIMS = 10
_GLIBC = (
    ctypes.CDLL(None) if sys.platform == "linux" and platform.libc_ver()[0] == "glibc" else None
)


def before_threads() -> None:
    """Make glibc give memory back.

    Left alone, it keeps a heap for each thread, each as large as the largest chart or review that
    the thread has worked on.
    """
    if _GLIBC:
        _GLIBC.mallopt(_ARENA_MAX, 1)
        _GLIBC.mallopt(_MMAP_THRESHOLD, 1 << 20)
        _GLIBC.mallopt(_TRIM_THRESHOLD, 4 << 20)


async def keep_trimming() -> None:
    """Give back the gaps inside glibc's heap too. By itself it gives back only the heap's end."""
    while _GLIBC:
        await asyncio.sleep(_SECONDS_BETWEEN_TRIMS)
        _GLIBC.malloc_trim(0)


def once_loaded() -> None:
    # A query's thread needs the GIL again after each row. With the default interval of 5 ms, a busy
    # event loop would starve it.
    sys.setswitchinterval(0.0005)
    gc.collect()
    gc.freeze()  # a full collection would otherwise walk every module, and stall all clicks
    # Collect less often. At the default of 700, collections keep walking the objects of running
    # clicks.
    gc.set_threshold(30_000, 4, 4)
