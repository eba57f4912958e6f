"""Refusing at the door: the surplus of a crowd's clicks, and one person's flood of pictures."""

import logging
import time
from math import inf

import discord

from bot.errors import Denied, Refused
from bot.sessions.clock import Clock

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
PICTURES = 30
PICTURE_WINDOW = 60
"""Seconds in which one person may ask for `PICTURES` pictures. Moves are never limited."""


class Admission:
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


class RateLimit:
    """So many requests in so many seconds. Unless stated, for pictures and files."""

    def __init__(
        self,
        clock: Clock,
        most: int = PICTURES,
        seconds: int = PICTURE_WINDOW,
        reason: Denied = Denied.TOO_FAST,
    ) -> None:
        self._clock, self._most, self._seconds, self._reason = clock, most, seconds, reason
        self._window = 0
        self._asked: dict[int, int] = {}

    def check(self, asker_id: int) -> None:
        """The asker is a person or a place."""
        window = int(self._clock.now().wall // self._seconds)
        if window != self._window:
            self._window, self._asked = window, {}
        self._asked[asker_id] = self._asked.get(asker_id, 0) + 1
        if self._asked[asker_id] > self._most:
            raise Refused(self._reason, when=(window + 1) * self._seconds)
