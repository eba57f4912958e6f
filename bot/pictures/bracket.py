"""A cup's bracket, sized for a phone: at most four columns of eight matches."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.pictures.confetti import crown
from bot.pictures.lettering import BOLD, REGULAR, fitting, font, headings, length
from bot.pictures.palette import FELT_FAINT, GOLD, GREEN, PAPER, PRINT, SUM, WHITE
from bot.pictures.png import png

COLUMNS, _MOST_MATCHES = 4, 8
_WIDTH, _TITLE, _HEADING, _SLOT, _GAP, _CROWN = 840, 96, 48, 46, 16, 64
_MATCH = 2 * _SLOT + _GAP
_BEATEN = "#5f6f66"


class Slot(NamedTuple):
    name: str = ""
    total: str = ""
    won: bool | None = None
    """None while the match is open."""


class Round(NamedTuple):
    heading: str
    matches: Sequence[tuple[Slot, Slot]]


def draw(title: str, rounds: Sequence[Round], *, crowned: bool) -> bytes:
    """Draw the bracket. A first round of over eight matches is split into blocks side by side.

    Fewer rounds then fit, and the later ones are left out.
    """
    blocks = max(len(rounds[0].matches) // _MOST_MATCHES, 1)
    rounds = rounds[: COLUMNS // blocks]
    height = len(rounds[0].matches) // blocks * _MATCH
    image = Image.new("RGB", (_WIDTH, _TITLE + _HEADING + height + _GAP // 2), GREEN)
    pen = ImageDraw.Draw(image)
    _title(image, title, crowned=crowned)
    column = (_WIDTH - _GAP) / (blocks * len(rounds))
    size = 28 if column < 250 else 34
    everybody = tuple({slot.name: 0 for each in rounds for pair in each.matches for slot in pair})
    rooms = round(column - _GAP - 14), round(column - _GAP - 2.4 * size)  # alone, beside a total
    short = {
        room: dict(zip(everybody, headings(everybody, room, size), strict=True)) for room in rooms
    }
    for block in range(blocks):
        for at, (heading, matches) in enumerate(rounds):
            left, count = _GAP + (block * len(rounds) + at) * column, len(matches) // blocks
            right, face = left + column - _GAP, fitting(heading, round(column) - _GAP, 28, BOLD)
            pen.text(((left + right) / 2, _TITLE + 16), heading, WHITE, font(face), "mm")
            for row, pair in enumerate(matches[block * count :][:count]):
                middle = _TITLE + _HEADING + (row + 0.5) * height / count - _GAP / 2
                if at:
                    _fork(pen, left, middle, height / count / 4)
                for slot, top in zip(pair, (middle - _SLOT, middle + 1), strict=True):
                    box, room = (left, top, right, top + _SLOT - 2), rooms[bool(slot.total)]
                    _slot(pen, box, slot._replace(name=short[room][slot.name]), room, size)
    return png(image)


def _title(image: Image.Image, title: str, *, crowned: bool) -> None:
    face = fitting(title, _WIDTH - 60 - 2 * _CROWN * crowned, 48, BOLD)
    x = (_WIDTH - length(title, face) + (_CROWN + _GAP) * crowned) / 2
    ImageDraw.Draw(image).text((x, _TITLE / 2), title, GOLD if crowned else WHITE, font(face), "lm")
    if crowned:
        mask = crown(_CROWN)
        image.paste(GOLD, (round(x) - _CROWN - _GAP, (_TITLE - mask.height) // 2), mask)


def _fork(pen: ImageDraw.ImageDraw, x: float, y: float, spread: float) -> None:
    """The lines from the two matches that lead to this one."""
    back, joint, up, down = x - _GAP, x - _GAP / 2, y - spread, y + spread
    pen.line([(back, up), (joint, up), (joint, down), (back, down)], FELT_FAINT.colour, 3)
    pen.line([(joint, y), (x, y)], FELT_FAINT.colour, 3)


def _slot(
    pen: ImageDraw.ImageDraw, box: tuple[float, ...], slot: Slot, room: int, size: int
) -> None:
    left, top, right, bottom = box
    ground = GOLD if slot.won else SUM.ground if slot.won is False else PAPER
    pen.rounded_rectangle((left, top, right, bottom), 6, ground if slot.name else "#2c6650")
    colour, weight = (_BEATEN, REGULAR) if slot.won is False else (PRINT, BOLD)
    y, score = (top + bottom) / 2, fitting(slot.total, round(1.8 * size), size, weight)
    pen.text((left + 7, y), slot.name, colour, font(fitting(slot.name, room, size, weight)), "lm")
    pen.text((right - 6, y), slot.total, colour, font(score), "rm")
