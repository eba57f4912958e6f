"""The final totals that cards may end on, and which of them win."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bot.strategy.lattice import Floats, Ints


class Forecast(NamedTuple):
    """The distribution of a card's final total."""

    first: int
    below: Floats
    """The chance to end under `first`, under `first + 1`, and so on: from 0 up to 1."""

    def under(self, totals: Ints) -> Floats:
        return self.below.take(totals - self.first, mode="clip")


def win_share(rivals: Sequence[Forecast], totals: Ints) -> Floats:
    """The part of the win that each final total gets on average."""
    # Line k: the chance that k rivals end on just that total, and the others under it.
    tied = np.zeros((len(rivals) + 1, len(totals)))
    tied[0] = 1
    for rival in rivals:
        under = rival.under(totals)
        one_more = tied[:-1] * (rival.under(totals + 1) - under)
        tied *= under
        tied[1:] += one_more
    share: Floats = 1 / np.arange(1, len(tied) + 1) @ tied
    return share


def win_chances(forecasts: Sequence[Forecast]) -> list[float]:
    """The part of the win that each card gets on average."""
    totals = np.arange(
        min(forecast.first for forecast in forecasts),
        max(forecast.first + len(forecast.below) for forecast in forecasts),
    )
    chances = []
    for seat, own in enumerate(forecasts):
        share = win_share([*forecasts[:seat], *forecasts[seat + 1 :]], totals)
        chances.append(float((own.under(totals + 1) - own.under(totals)) @ share))
    return chances
