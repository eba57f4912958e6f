"""Ratings: how one game changes what is known of its players' skill."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

PROVISIONAL_GAMES = 5
SCALE = 40
"""Shows openskill's starting mean of 25 as 1000."""

# Of openskill's models, this one treats tied players alike.
_MODEL = BradleyTerryFull()


class Rating(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0

    @property
    def shown(self) -> int:
        return int(self.mu * SCALE + 0.5)

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


class Finish(NamedTuple):
    """How one person ended a game."""

    user_id: int
    place: int
    forfeited: bool


def rate(
    ratings: Mapping[int, Rating], people: Sequence[Finish], *, contested: bool
) -> dict[int, Rating]:
    """The ratings that a game changes. A walkover changes only those of the players who left."""
    if len(people) < 2:
        return {}
    before = [ratings.get(person.user_id, Rating()) for person in people]
    places = [person.place for person in people]
    users = [person.user_id for person in people]
    changed = dict(zip(users, _after(before, places), strict=True)) if contested else {}
    for at, person in enumerate(people):
        if person.forfeited:
            # Leaving is the last place, also for somebody who outlasted another leaver.
            as_last = [*places[:at], max(places) + 1, *places[at + 1 :]]
            changed[person.user_id] = _after(before, as_last)[at]
    return changed


def _after(before: Sequence[Rating], places: Sequence[int]) -> list[Rating]:
    teams = _MODEL.rate([[_MODEL.rating(old.mu, old.sigma)] for old in before], ranks=list(places))
    return [
        Rating(new.mu, new.sigma, old.games + 1) for old, (new,) in zip(before, teams, strict=True)
    ]
