"""The hurried bot, which also asks Discord often enough to follow the jumps of its calendar."""

import sys

from bot.__main__ import main
from bot.jobs import watch
from tests.support.hurried import hurry

if __name__ == "__main__":
    hurry()
    watch.ASK_EVERY = 0.3
    sys.exit(main([]))
