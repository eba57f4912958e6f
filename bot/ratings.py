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
    teams = _MODEL.rate(
        [[_MODEL.rating(rating.mu, rating.sigma)] for rating in before],
        ranks=[person.place for person in people],
    )
    # Leaving is a loss, also for somebody who outlasted another leaver.
    return {
        person.user_id: Rating(
            min(new.mu, old.mu) if person.forfeited else new.mu, new.sigma, old.games + 1
        )
        for person, old, (new,) in zip(people, before, teams, strict=True)
        if contested or person.forfeited
    }
