"""Falling curves over the points still to come, one for each state, kept at a few knots.

Every state has a `spread`: the chance of at least x more points when the card is played for
expected score. Late states also have a `reach`: the best chance to pass x, a tie counting half,
for a player who cares for nothing else. Both measure x from the state's centre.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from bot.strategy.endings import Endings, Places
from bot.strategy.lattice import Floats, Ints, Values

Samples = NDArray[np.uint16]
_CERTAIN = np.iinfo(np.uint16).max

# Knots by open rows. Late curves have steps and keep every point; early ones are smooth.
_SPREAD_KNOTS = {3: 128, 4: 96, 5: 64, 6: 48}
_FEWEST_KNOTS = 32
_REACH_KNOTS = {3: 96, 4: 48}
_EVERY_POINT_UP_TO = 2
# Further Yahtzees give a curve a long tail: so many times their bonus, with an eighth more knots.
_TAIL = 3.2
# Chances are read in parts, since their int64 indexes take twice the memory of the float32 chances.
_READ_AT_ONCE = 100_000


class Curves:
    """The curves of all states with one number of open rows.

    Each is stored at the `knots`. It is 1 below the first of them, and 0 above the last.
    """

    def __init__(self, knots: Ints, samples: Samples) -> None:
        self.knots = knots
        self.low, self.width = int(knots[0]), int(knots[-1] - knots[0]) + 1
        self._samples = samples.reshape(-1, len(knots))
        self._spline = _spline(knots) if len(knots) < self.width else None

    def store(self, lines: Ints, chances: Floats) -> None:
        self._samples[lines] = np.rint(chances.clip(0, 1) * _CERTAIN)

    def whole(self, lines: Ints) -> Values:
        """These curves at every point from the first knot to the last."""
        chances: Values = self._samples[lines] * np.float32(1 / _CERTAIN)
        return chances if self._spline is None else chances @ self._spline

    def read(self, places: Places, points: Ints) -> Values:
        """The curve of each place at these rising points, which count from 0, not its centre."""
        lines, which = np.unique(places.line, return_inverse=True)
        start = -places.centre - self.low
        before = max(0, -int(start.min() + points[0]))
        after = max(0, int(start.max() + points[-1]) + 1 - self.width)
        padded = np.empty((len(lines), before + self.width + after), np.float32)
        padded[:, :before] = 1
        padded[:, before : before + self.width] = self.whole(lines)
        padded[:, before + self.width :] = 0
        start += which * padded.shape[1] + before
        chances = np.empty((len(start), len(points)), np.float32)
        step = _READ_AT_ONCE // len(points)
        for part in (slice(at, at + step) for at in range(0, len(start), step)):
            chances[part] = padded.take(start[part, None] + points)
        return chances

    def span(self, places: Places) -> Ints:
        """The points at which `worth` needs to know a payoff."""
        return np.arange(places.centre.min() - 1, places.centre.max() + self.width) + self.low

    def worth(self, places: Places, payoff: Floats) -> Floats:
        """The average payoff from each place: each rise of it, times the chance to get there."""
        start = places.centre - places.centre.min()
        rises = sliding_window_view(np.diff(payoff), self.width)[start]
        if self._spline is not None:
            rises = rises.astype(np.float32) @ self._spline.T
        worth: Floats = payoff[start] + (self._samples[places.line] * rises).sum(axis=1) / _CERTAIN
        return worth


class Tables(NamedTuple):
    """All curves of a variant, by open rows."""

    samples: Samples
    """The one array of which the curves are views."""
    spread: list[Curves]
    reach: list[Curves]


def lay_out(endings: Endings, samples: Samples | None = None) -> Tables:
    """Divide stored samples among the curves, or make empty ones."""
    layers = range(len(endings.sizes))
    plan = [(left, _SPREAD_KNOTS.get(left, _FEWEST_KNOTS)) for left in layers]
    plan += [(left, _REACH_KNOTS.get(left, 0)) for left in layers[: max(_REACH_KNOTS) + 1]]
    knots = [_knots(endings, left, count) for left, count in plan]
    sizes = [endings.sizes[left] * len(at) for (left, _), at in zip(plan, knots, strict=True)]
    if samples is None:
        samples = np.zeros(sum(sizes), np.uint16)
    curves = list(map(Curves, knots, np.split(samples, np.cumsum(sizes)[:-1])))
    return Tables(samples, curves[: len(layers)], curves[len(layers) :])


def _knots(endings: Endings, open_rows: int, count: int) -> Ints:
    """Points around the centre, as far out as the rows with the most at stake can take a card."""
    variant = endings.variant
    if not open_rows:
        return np.zeros(1, np.intp)
    by_row = [endings.points[endings.row == at] for at in range(len(variant.rows))]
    stakes = sorted((int(np.ptp(points)) for points in by_row), reverse=True)[:open_rows]
    best_upper = sum(
        int(points.max()) for row, points in zip(variant.rows, by_row, strict=True) if row.upper
    )
    furthest = sum(stakes) + variant.upper_bonus(best_upper) + open_rows * variant.joker_bonus
    if open_rows <= _EVERY_POINT_UP_TO:
        return np.arange(-furthest, furthest + 1)
    # Rows seldom all go well or all go badly, so their stakes add up like deviations.
    radius = 1.4 * np.linalg.norm([*stakes, variant.bonus])
    closer_in_the_middle = np.sinh(np.linspace(-1.5, 1.5, count)) / np.sinh(1.5)
    tail = _TAIL * variant.joker_bonus * np.linspace(0, 1, count // 8 + 1) ** 1.6
    knots = np.append(radius * closer_in_the_middle, radius + tail)
    return np.unique(np.rint(knots).astype(np.intp))


def _spline(knots: Ints) -> Values:
    """Cubic Hermite interpolation, as a matrix with a line per knot and a column per point."""
    points = np.arange(knots[0], knots[-1] + 1)
    left = np.minimum(np.searchsorted(knots, points, "right") - 1, len(knots) - 2)
    step = np.diff(knots)[left]
    t = (points - knots[left]) / step
    value = np.eye(len(knots))
    slope = np.asarray(np.gradient(value, knots, axis=1))
    slope[:, [0, -1]] = 0
    from_left = (value[:, left] * (1 + 2 * t) + slope[:, left] * step * t) * (1 - t) ** 2
    from_right = (value[:, left + 1] * (3 - 2 * t) + slope[:, left + 1] * step * (t - 1)) * t**2
    spline: Values = (from_left + from_right).astype(np.float32)
    return spline
