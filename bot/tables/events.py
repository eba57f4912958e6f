"""Events: many games of one seat on the same dice. The daily game and a party are the two kinds."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, tzinfo
from typing import NamedTuple

from bot.rules import Variant
from bot.rules.dice import Luck
from bot.tables import calendar
from bot.tables.now import Now

MOST_MEMBERS, MOST_GAMES = 200, 5
MINUTES, MOST_MINUTES = 10, 1440
LAST_CALL = 60
"""Seconds in which somebody can still come after every card is full."""


@dataclass(frozen=True, slots=True)
class Party:
    """One to five events in a row, with one message."""

    id: int
    host_id: int
    channel_id: int
    chat: str | None
    language: str
    games: int
    minutes: int
    message_id: int | None = None


@dataclass(frozen=True, slots=True)
class Event:
    scope_id: int
    variant: Variant
    luck: Luck
    opened_at: float
    closes_at: float
    """Like `opened_at`, wall time for a day and play time for a party, which downtime pauses."""
    day: date | None = None
    par: int | None = None
    """The perfect player's score with a day's dice."""
    party: Party | None = None
    number: int = 1
    """Which of its party's games it is."""
    over: bool = False
    """Whether all its games are closed."""
    id: int = 0

    def time(self, now: Now) -> float:
        return now.play if self.party else now.wall

    def left(self, now: Now) -> float:
        return self.closes_at - self.time(now)

    def runs(self, now: Now) -> bool:
        return not self.over and self.left(now) > 0

    def sealed(self, now: Now) -> bool:
        """A party can be cut short, so its dice wait until the last game is closed."""
        return not self.over if self.party else self.runs(now)

    def closes_on_the_wall(self, now: Now) -> int:
        return now.on_the_wall(self.closes_at) if self.party else round(self.closes_at)


class Member(NamedTuple):
    """One game of a party, as it stands."""

    game_id: int
    number: int
    user_id: int
    name: str
    username: str
    total: int
    rounds: int
    open: bool
    active_at: float
    struck: bool


class Standing(NamedTuple):
    place: int
    total: int
    """Of all the party's games so far."""
    latest: Member


def current_day(last: Event | None, zone: tzinfo, now: Now) -> date:
    """A day that has begun keeps its date and its end, whatever happens to the zone."""
    today = calendar.day_at(now.wall, zone)
    if last is None or last.day is None:
        return today
    return last.day if last.left(now) > 0 else max(today, last.day + calendar.DAY)


def closing(event: Event, members: Sequence[Member]) -> float:
    """A party's game ends at its deadline, or soon after two or more have filled every card."""
    playing = [member for member in members if member.number == event.number]
    if len(playing) < 2 or any(member.open for member in playing):
        return event.closes_at
    return min(event.closes_at, max(member.active_at for member in playing) + LAST_CALL)


def standings(members: Sequence[Member]) -> list[Standing]:
    """An unfinished card counts as it stands, and equal totals share a place."""
    totals: dict[int, tuple[int, Member]] = {}
    for member in sorted(members, key=lambda member: member.number):
        if not member.struck:
            before = totals[member.user_id][0] if member.user_id in totals else 0
            totals[member.user_id] = (before + member.total, member)
    ranked = sorted(totals.values(), key=lambda each: (-each[0], each[1].game_id))
    places: dict[int, int] = {}
    return [
        Standing(places.setdefault(total, at), total, member)
        for at, (total, member) in enumerate(ranked, start=1)
    ]


def champions(members: Sequence[Member]) -> list[int]:
    """Who earns a title. That takes somebody to beat."""
    ranked = standings(members)
    return [each.latest.user_id for each in ranked if each.place == 1 and len(ranked) > 1]
