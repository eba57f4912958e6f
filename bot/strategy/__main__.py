"""The solver's process: writes one variant's table to standard output, for the cache."""

import sys

from bot.rules import VARIANTS
from bot.strategy.solver import solve_table

if __name__ == "__main__":
    sys.stdout.buffer.write(solve_table(VARIANTS[sys.argv[1]]).astype("<f4").tobytes())
