"""A month's league table, sized for a phone."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.pictures.lettering import BOLD, REGULAR, fitting, font, headings
from bot.pictures.palette import GOLD, GREEN, PAPER, PRINT, SUM, WHITE
from bot.pictures.png import png

MOST_NIGHTS = 5
_WIDTH, _TITLE, _HEADING, _ROW, _MARGIN = 840, 92, 48, 62, 16
_PLACE, _NIGHT, _POINTS, _SIZE = 76, 72, 110, 38
_DROPPED = "#6f7d75"


class Cell(NamedTuple):
    points: int
    counts: bool


class Row(NamedTuple):
    place: int
    name: str
    nights: Sequence[Cell | None]
    points: int


def draw(title: str, nights: Sequence[str], total: str, rows: Sequence[Row]) -> bytes:
    """`nights` and `total` are the headings. Points that do not count are drawn in brackets."""
    top = _TITLE + _HEADING
    image = Image.new("RGB", (_WIDTH, top + _ROW * len(rows) + _MARGIN - 4), GREEN)
    pen = ImageDraw.Draw(image)

    def write(
        text: object, x: float, y: float, room: int, colour: str, size: int, weight: int = BOLD
    ) -> None:
        pen.text((x, y), str(text), colour, font(fitting(str(text), room, size, weight)), "mm")

    points_at = _WIDTH - _MARGIN - _POINTS / 2
    first = _WIDTH - _MARGIN - _POINTS - _NIGHT * len(nights)
    columns = [first + _NIGHT * (at + 0.5) for at in range(len(nights))]
    write(title, _WIDTH / 2, _TITLE / 2 + 4, _WIDTH - 60, WHITE, 50)
    for x, heading in zip(columns, nights, strict=True):
        write(heading, x, _TITLE + 20, _NIGHT - 8, WHITE, 30, REGULAR)
    write(total, points_at, _TITLE + 20, _POINTS - 4, WHITE, 30)
    room = first - _MARGIN - _PLACE - 8
    names = headings(tuple(row.name for row in rows), room, _SIZE)
    for at, (row, name) in enumerate(zip(rows, names, strict=True)):
        y = top + _ROW * (at + 0.5) - 2
        ground = GOLD if row.place == 1 else SUM.ground if at % 2 else PAPER
        box = (_MARGIN, y - _ROW / 2 + 2, _WIDTH - _MARGIN, y + _ROW / 2 - 2)
        pen.rounded_rectangle(box, 8, ground)
        write(f"{row.place}.", _MARGIN + _PLACE / 2, y, _PLACE - 8, PRINT, _SIZE)
        pen.text((_MARGIN + _PLACE, y), name, PRINT, font(fitting(name, room, _SIZE, BOLD)), "lm")
        for x, cell in zip(columns, row.nights, strict=True):
            colour = PRINT if cell and cell.counts else _DROPPED
            shown = "–" if not cell else cell.points if cell.counts else f"({cell.points})"
            write(shown, x, y, _NIGHT - 8, colour, 34, REGULAR)
        write(row.points, points_at, y, _POINTS - 8, PRINT, 44)
    return png(image)
