"""Line charts, sized for a phone."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.pictures.lettering import BOLD, NARROW, Face, fitting, font, headings
from bot.pictures.palette import ALONE, GREEN, PAPER, PRINT, SeatColour
from bot.pictures.png import png

# Drawn at twice the size and reduced, since Pillow does not smooth lines.
_WIDTH, _HEIGHT, _TEXT = 1680, 840, 60
_LEFT, _RIGHT, _TOP, _BOTTOM = 184, 1620, 240, 680
_GRID = "#d5ded7"
_MARKERS = ((24, 0), (4, 0), (3, 0), (4, 45), (3, 180))
"""The sides and the rotation of each series' points, for eyes that confuse two colours."""


class Series(NamedTuple):
    name: str
    values: Sequence[float]
    seat: SeatColour = ALONE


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
    image = Image.new("RGB", (_WIDTH, _HEIGHT), PAPER)
    pen = ImageDraw.Draw(image)
    pen.text((40, 70), title, PRINT, font(fitting(title, _WIDTH - 80, 68, BOLD)), "lm")
    pen.text((_WIDTH / 2, _HEIGHT - 50), axis, PRINT, font(Face(_TEXT)), "mm")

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
        pen.text((_LEFT - 24, y), str(tick), PRINT, font(Face(_TEXT)), "rm")
    for step in range(0, steps, math.ceil(steps / 8)):
        pen.text(
            (point(step, 0)[0], _BOTTOM + 56), str(first + step), PRINT, font(Face(_TEXT)), "mm"
        )

    room = (_WIDTH - 60) // len(series)
    names = headings(tuple(line.name for line in series), room - 70, _TEXT)
    for at, (line, name, marker) in enumerate(zip(series, names, _MARKERS, strict=False)):
        colour = GREEN if line.seat is ALONE else line.seat.ink.ground
        pen.regular_polygon((58 + at * room, 165, 26), *marker, colour)
        pen.text((90 + at * room, 162), name, PRINT, font(Face(_TEXT, BOLD, NARROW)), "lm")
        points = [point(step, value) for step, value in enumerate(line.values)]
        pen.line(points, colour, 10, "curve")
        for centre in points:
            pen.regular_polygon((*centre, 19), *marker, colour)
    return image.reduce(2)


def _ticks(low: float, high: float) -> range:
    """A few round numbers that enclose both."""
    step = next((step for step in (10, 25, 50, 100, 200) if high - low <= 4 * step), 500)
    bottom = math.floor(low / step) * step
    return range(bottom, max(math.ceil(high / step) * step, bottom + step) + 1, step)
