"""How calm the ratings are, and how well they predict, beside openskill's defaults."""

import math
import random
from collections.abc import Callable
from statistics import mean, median

from openskill.models import BradleyTerryFull

from benchmarks import header, line
from bot.tables.ratings import SCALE, Finish, Rating, rate

CLUBS, MEMBERS, GAMES = 40, 20, 400
AVERAGES, SPREAD = (180, 246), 38
"""Each member's average score lies between Easy's and Perfect's. The rest is the dice."""

Ratings = dict[int, Rating]
Rate = Callable[[Ratings, list[Finish]], Ratings]
_DEFAULTS = BradleyTerryFull()


def ours(ratings: Ratings, people: list[Finish]) -> Ratings:
    return rate(ratings, people, contested=True)


def defaults(ratings: Ratings, people: list[Finish]) -> Ratings:
    teams = [[_DEFAULTS.rating(*ratings.get(each.user_id, Rating())[:2])] for each in people]
    after = _DEFAULTS.rate(teams, ranks=[each.place for each in people])
    return {
        each.user_id: Rating(new.mu, new.sigma) for each, (new,) in zip(people, after, strict=True)
    }


def in_order(users: list[int]) -> list[Finish]:
    return [Finish(user, place, False) for place, user in enumerate(users, start=1)]


def apart(model: Rate, pick: random.Random) -> float:
    ratings: Ratings = {}
    for _ in range(10):
        ratings |= model(ratings, in_order(pick.sample([0, 1], 2)))
    return abs(ratings[0].mu - ratings[1].mu)


def club(model: Rate, beta: float, pick: random.Random) -> tuple[float, float]:
    """The share of pairs whose order was foreseen, and the log loss of the model's own odds."""
    skills, ratings, chances = [pick.uniform(*AVERAGES) for _ in range(MEMBERS)], {}, []
    for _ in range(GAMES):
        users = pick.sample(range(MEMBERS), pick.randint(2, 5))
        users.sort(key=lambda user: -pick.gauss(skills[user], SPREAD))
        known = [ratings.get(user, Rating()) for user in users]
        for at, ahead in enumerate(known):
            for behind in known[at + 1 :]:
                width = math.hypot(ahead.sigma, behind.sigma, beta, beta)
                chances.append(1 / (1 + math.exp((behind.mu - ahead.mu) / width)))
        ratings |= model(ratings, in_order(users))
    return mean((each > 0.5) + (each == 0.5) / 2 for each in chances), -mean(map(math.log, chances))


def main() -> None:
    header("Model", "First game of two", "Of five", "Equals after ten", "Foreseen", "Log loss")
    for name, model, beta, scale in (
        ("This one", ours, 10, SCALE),
        ("Defaults, times 40", defaults, _DEFAULTS.beta, 40),
    ):
        pick = random.Random(1)
        moves = (model({}, in_order(list(range(seats))))[0].mu - Rating().mu for seats in (2, 5))
        gap = median(apart(model, pick) for _ in range(2000))
        foreseen, loss = map(
            mean, zip(*(club(model, beta, pick) for _ in range(CLUBS)), strict=True)
        )
        line(
            name,
            *(f"{scale * each:.0f}" for each in (*moves, gap)),
            f"{foreseen:.1%}",
            f"{loss:.4f}",
        )


if __name__ == "__main__":
    main()
