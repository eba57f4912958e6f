"""The bot with turns of a second and little patience, for tests that wait in real time."""

import sys

from bot.__main__ import main
from bot.chat.answers import replies
from bot.chat.outgoing import responses
from bot.chat.outgoing.party_messages import PartyMessages
from bot.jobs import tick
from bot.tables import deadlines, parties
from bot.tables.table import Pace


def hurry():
    deadlines.TIMINGS[Pace.LIVE] = deadlines.Timing(remind=0.7, turn=1, abandon=3600)
    deadlines.GRACE, tick.TICK, responses.UPLOAD_PATIENCE = 0, 0.1, 0.08
    parties.LAST_CALL = PartyMessages.interval = 0.3
    replies.QUERY_PATIENCE = 0


if __name__ == "__main__":
    hurry()
    sys.exit(main([]))
