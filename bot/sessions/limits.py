"""Limits, set well above real use, that keep one person from slowing everybody."""

import math

from bot.errors import Refused
from bot.sessions.clock import Clock
from bot.storage.games import Games
from bot.tables.refusals import Denied

OPEN_GAMES = 20
PICTURES = 30
PICTURE_WINDOW = 60
"""Seconds in which one person may ask for `PICTURES` pictures. Moves are never limited."""


async def check_open_games(games: Games, user_id: int, besides: int | None = None) -> None:
    if sum(game.id != besides for game in await games.open_for(user_id)) >= OPEN_GAMES:
        raise Refused(Denied.TOO_MANY_GAMES, most=OPEN_GAMES)


class RateLimit:
    """For pictures and files."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._window = 0
        self._asked: dict[int, int] = {}

    def check(self, user_id: int) -> None:
        window = math.floor(self._clock.now().wall / PICTURE_WINDOW)
        if window != self._window:
            self._window, self._asked = window, {}
        self._asked[user_id] = self._asked.get(user_id, 0) + 1
        if self._asked[user_id] > PICTURES:
            raise Refused(Denied.TOO_FAST, when=(window + 1) * PICTURE_WINDOW)
