"""Line charts, sized for a phone."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.pictures.dice import png
from bot.pictures.lettering import BOLD, NARROW, fitting, font, headings

# Drawn at twice the size and reduced, since Pillow does not smooth lines.
_WIDTH, _HEIGHT, _TEXT = 1680, 1080, 60
_LEFT, _RIGHT, _TOP, _BOTTOM = 160, 1620, 240, 900
_PAPER, _PRINT, _GRID = "#fffdf6", "#1c2420", "#d5ded7"
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#6b5b00")  # apart for colour-blind eyes


class Series(NamedTuple):
    name: str
    values: Sequence[float]


class Chart(NamedTuple):
    """Each series' values over whole steps, which the axis counts from `first`."""

    title: str
    axis: str
    series: Sequence[Series]
    first: int


def line_charts(*charts: Chart) -> bytes:
    """One below the other."""
    image = Image.new("RGB", (_WIDTH // 2, len(charts) * _HEIGHT // 2))
    for at, chart in enumerate(charts):
        image.paste(_drawn(*chart), (0, at * _HEIGHT // 2))
    return png(image)


def _drawn(title: str, axis: str, series: Sequence[Series], first: int) -> Image.Image:
    image = Image.new("RGB", (_WIDTH, _HEIGHT), _PAPER)
    pen = ImageDraw.Draw(image)
    pen.text((40, 70), title, _PRINT, fitting(title, _WIDTH - 80, 68, BOLD), "lm")
    pen.text((_WIDTH / 2, _HEIGHT - 50), axis, _PRINT, font(_TEXT), "mm")

    values = [value for line in series for value in line.values]
    ticks = _ticks(min(values), max(values))
    steps = max(len(line.values) for line in series)

    def point(step: int, value: float) -> tuple[float, float]:
        across = step / (steps - 1) if steps > 1 else 0.5
        up = (value - ticks[0]) / (ticks[-1] - ticks[0])
        return _LEFT + across * (_RIGHT - _LEFT), _BOTTOM - up * (_BOTTOM - _TOP)

    for tick in ticks:
        _, y = point(0, tick)
        pen.line((_LEFT, y, _RIGHT, y), _GRID, 4)
        pen.text((_LEFT - 24, y), str(tick), _PRINT, font(_TEXT), "rm")
    for step in range(0, steps, math.ceil(steps / 8)):
        pen.text((point(step, 0)[0], _BOTTOM + 56), str(first + step), _PRINT, font(_TEXT), "mm")

    room = (_WIDTH - 60) // len(series)
    names = headings(tuple(line.name for line in series), room - 70, _TEXT)
    for at, (line, name, colour) in enumerate(zip(series, names, _COLOURS, strict=False)):
        pen.circle((60 + at * room, 165), 18, colour)
        pen.text((90 + at * room, 162), name, colour, font(_TEXT, BOLD, NARROW), "lm")
        points = [point(step, value) for step, value in enumerate(line.values)]
        pen.line(points, colour, 10, "curve")
        for centre in points:
            pen.circle(centre, 11, colour)
    return image.reduce(2)


def _ticks(low: float, high: float) -> range:
    """A few round numbers that enclose both."""
    step = next((step for step in (10, 20, 50, 100, 200) if high - low <= 5 * step), 500)
    bottom = math.floor(low / step) * step
    return range(bottom, max(math.ceil(high / step) * step, bottom + step) + 1, step)
