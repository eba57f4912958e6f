"""When there are more clicks than the bot can answer, it refuses some so that none is late."""

import logging
import time
from math import inf

import discord

log = logging.getLogger(__name__)

CROWD = 20
"""With fewer interactions in hand, a late one was held up on its way, and not by the bot."""
OLDEST = 0.4
"""Seconds. One that has waited so long to be read waits about twice that again to be answered."""
_OLDEST_WHILE_BEHIND, _CATCHING_UP = 0.1, 2
"""For two seconds after that, it takes less, or the backlog would never shrink."""
_DRIFT = 0.001
"""Seconds a second by which the host's clock may run away from Discord's."""
_LOG_EVERY = 60


class Valve:
    """An interaction's id tells when it was made, but by Discord's clock.

    So its age is counted from the quickest arrival so far, and the host's clock may be wrong.
    """

    def __init__(self) -> None:
        self._quickest, self._seen_at = inf, 0.0
        self._behind_at = self._logged_at = -inf

    def admits(self, interaction_id: int, in_hand: int) -> bool:
        now = time.monotonic()
        delay = now - discord.utils.snowflake_time(interaction_id).timestamp()
        self._quickest = min(delay, self._quickest + _DRIFT * (now - self._seen_at))
        self._seen_at = now
        age = delay - self._quickest
        if in_hand < CROWD:
            return True
        if age > OLDEST:
            self._behind_at = now
        elif age <= _OLDEST_WHILE_BEHIND or now - self._behind_at > _CATCHING_UP:
            return True
        if now - self._logged_at >= _LOG_EVERY:
            self._logged_at = now
            log.warning("More clicks arrive than this machine can answer. Some are refused.")
        return False
