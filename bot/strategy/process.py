"""Running the solver in a process of its own."""

import asyncio
import os
import pickle
import sys
from pathlib import Path
from typing import BinaryIO

from bot.errors import YahtzeeError
from bot.rules import Variant

_ENVIRONMENT = {
    # More BLAS threads would use CPU and gain nothing.
    "OPENBLAS_NUM_THREADS": "1",
    # Without these, glibc keeps the memory of the largest arrays that have been freed.
    "MALLOC_MMAP_THRESHOLD_": "3000000",
    "MALLOC_TRIM_THRESHOLD_": "8000000",
}


class Unsolved(YahtzeeError):
    """The solver's process failed. It is not started again for some minutes."""


async def solve_in_process(variant: Variant, file: BinaryIO, table: Path | None = None) -> None:
    """Fill a blank file with the variant's table or, given that `table`, with its contest.

    A new interpreter shares no lock with the bot, and ends with its one job if the bot dies.
    """
    try:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot.strategy"),
            # `-m` searches the working folder first, which must not be one with a host's own
            # bot.py.
            cwd=Path(__file__).parents[2],
            env=os.environ | _ENVIRONMENT,
            stdin=asyncio.subprocess.PIPE,
            stdout=file,
            stderr=asyncio.subprocess.PIPE,
        )
    except OSError as error:
        raise Unsolved(f"Cannot start the solver for {variant.id}: {error}") from error
    try:
        _, complaint = await process.communicate(pickle.dumps((variant, table)))
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode:
        last_line = complaint.decode(errors="replace").strip().rpartition("\n")[2]
        raise Unsolved(f"Solving {variant.id} failed with code {process.returncode}. {last_line}")
