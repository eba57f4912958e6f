"""Memory that the bot has freed goes back to the system. Each test needs a process of its own."""

import subprocess
import sys

import pytest

from bot.cli import tuning

pytestmark = pytest.mark.skipif(not tuning._GLIBC, reason="only glibc is tuned")

FREEING = """
import asyncio, psutil
from bot.cli import tuning
tuning.before_threads()
tuning._SECONDS_BETWEEN_TRIMS = 0
bytearray(20_000_000)  # untuned, glibc would now keep all smaller blocks
blocks = [b"x" * {size} for _ in range(40_000_000 // {size})]
before = psutil.Process().memory_info().rss
del blocks[:-1]
async def trim():
    await asyncio.wait([asyncio.create_task(tuning.keep_trimming())], timeout=0.01)
if {trimming}:
    asyncio.run(trim())
print(before - psutil.Process().memory_info().rss)
"""


@pytest.mark.parametrize(("size", "trimming"), [(2_000_000, False), (50_000, True)])
def test_large_blocks_go_back_at_once_and_small_ones_with_the_next_trim(size, trimming):
    program = FREEING.format(size=size, trimming=trimming)
    assert int(subprocess.check_output([sys.executable, "-c", program])) > 30_000_000
