"""The bot with turns of a second and little patience, for tests that wait in real time."""

import sys

from bot.__main__ import main
from bot.chat.answers import replies
from bot.chat.outgoing import parties, responses
from bot.jobs import tick
from bot.tables import deadlines, events
from bot.tables.table import Pace

if __name__ == "__main__":
    deadlines.TIMINGS[Pace.LIVE] = deadlines.Timing(remind=0.7, turn=1, abandon=3600)
    deadlines.GRACE, tick.TICK, responses.UPLOAD_PATIENCE = 0, 0.1, 0.08
    events.LAST_CALL = parties.PACE = 0.3
    replies.QUERY_PATIENCE = 0
    sys.exit(main([]))
