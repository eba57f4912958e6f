"""The solver's process: reads a pickled variant from the cache, and writes what it asked for."""

import os
import pickle
import sys

from bot.strategy.contest import solve_contest
from bot.strategy.files import write_contest
from bot.strategy.solver import solve_table

if __name__ == "__main__":
    variant = pickle.load(sys.stdin.buffer)
    # With PYTHONUNBUFFERED, `sys.stdout.buffer` would write what fits and report no error.
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        if sys.argv[1] == "contest":
            if sys.platform != "win32":
                os.nice(10)  # no game waits for a contest, so clicks come first
            write_contest(output, solve_contest(variant))
        else:
            output.write(solve_table(variant).astype("<f4").tobytes())
