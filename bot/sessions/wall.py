"""The date and the time of day: Discord's where it is known, and else the machine's."""

import time
from collections.abc import Callable
from datetime import datetime

SETTLED = 60
"""Seconds for which the machine's clock must run evenly before it is believed."""
_SLACK = 5
_LONGEST_WAY = 60
"""Seconds that an interaction may have taken to arrive."""
_DISCORD_EPOCH = 1_420_070_400


def time_of(discord_id: int) -> float:
    """When Discord made this id."""
    return _DISCORD_EPOCH + (discord_id >> 22) / 1000


class Wall:
    """All its times are kept as offsets from monotonic time."""

    def __init__(self, system_time: Callable[[], datetime]) -> None:
        self.system_time = system_time
        self.sure = False
        """Whether a day may be closed by it. A machine often starts with a wrong date."""
        self._offset = self._followed = self._seen = self._stepped_at = 0.0
        self._heard = False

    def start(self) -> None:
        self._offset = self._followed = self._seen = self._system_offset()
        self._stepped_at = time.monotonic()

    def now(self) -> float:
        return time.monotonic() + self._offset

    def hear(self, interaction_id: int) -> None:
        """From here on, a step of the machine's clock is the machine's mistake."""
        offset = time_of(interaction_id) - time.monotonic()
        if not -_LONGEST_WAY <= offset - self._offset <= _SLACK:
            self._offset = offset
        self._followed, self._heard, self.sure = self._system_offset(), True, True

    def doubt(self) -> None:
        """The gateway has dropped. The machine may have slept, and monotonic time with it."""
        self._heard = False

    def follow_system(self) -> None:
        system, monotonic = self._system_offset(), time.monotonic()
        if abs(system - self._seen) > _SLACK:
            self._stepped_at = monotonic
        self._seen, settled = system, monotonic - self._stepped_at >= SETTLED
        if abs(system - self._offset) <= _SLACK:
            self._offset = self._followed = system
        elif settled and not self._heard:
            self._offset, self._followed = self._offset + system - self._followed, system
        self.sure |= settled

    def _system_offset(self) -> float:
        return self.system_time().timestamp() - time.monotonic()
