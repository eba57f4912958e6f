"""The scorecard as a printed pad.

Cells are drawn once, in a fixed palette, and lines are compressed once. A new card is mostly
pieces of earlier ones.
"""

from enum import Enum
from functools import lru_cache

from PIL import Image, ImageColor

from bot.locales.names import variant_name
from bot.pictures import strips
from bot.pictures.dice import face_mask
from bot.pictures.lettering import BOLD, REGULAR, fitting, headings, length, write
from bot.pictures.sheet import Cell, Line, Part, Sheet

WIDTH = 840
"""A phone shows it at a third of this, so no text is smaller than `NAME_SIZE`."""
NAME_SIZE = 28
_TEXT_SIZE = 32
_BAND, _RULE, _MARGIN, _PAD = 48, 2, 6, 12
_ROWS, _LOWEST_ROW = 570, 34
"""The height that all rows share, so that a longer card takes no more of a phone."""
_SHADES = 16

_PAPER, _TINT, _SHADE, _GREEN, _GOLD = "#fffdf6", "#fff3cf", "#e2eee5", "#17503b", "#ffc83d"
_PRINT, _PEN, _FAINT = "#1c2420", "#1740a3", "#a8392f"


class _Ink(Enum):
    """A background and what is written on it."""

    RULE = ("#b9c9be", _GREEN)
    BAND = (_GREEN, "#ffffff")
    BAND_OUT = (_GREEN, "#8fae9f")
    GOLD = (_GOLD, _PRINT)
    LABEL = (_PAPER, _PRINT)
    SUM = (_SHADE, _GREEN)
    PEN = (_PAPER, _PEN)
    ZERO = (_PAPER, _FAINT)
    PEN_MARKED = (_TINT, _PEN)
    ZERO_MARKED = (_TINT, _FAINT)


_FIRST = {ink: at * _SHADES for at, ink in enumerate(_Ink)}
_RAMPS = {ink: bytes(_FIRST[ink] + level * _SHADES // 256 for level in range(256)) for ink in _Ink}
_PALETTE = bytes(
    ground + (colour - ground) * shade // (_SHADES - 1)
    for ink in _Ink
    for shade in range(_SHADES)
    for ground, colour in zip(*map(ImageColor.getrgb, ink.value), strict=True)
)
_EDGE = strips.compress(Image.new("L", (WIDTH, _MARGIN), _FIRST[_Ink.BAND]))


@lru_cache(maxsize=16)
def draw(sheet: Sheet) -> bytes:
    names = headings(sheet.names, _column(len(sheet.names)) - _PAD, NAME_SIZE)
    head = Line(Part.TOTAL, variant_name(sheet.t, sheet.cards[0].variant), tuple(map(Cell, names)))
    body = sheet.lines()
    row = max(_ROWS // max(len(body) - 1, 15), _LOWEST_ROW)
    lines = (_line(line, sheet.marked, sheet.out, row) for line in (head, *body))
    return strips.join([_EDGE, *lines, _EDGE], _PALETTE)


def _column(seats: int) -> int:
    return min(240, 550 // seats)


@lru_cache(maxsize=4096)
def _line(line: Line, marked: tuple[int, ...], out: tuple[int, ...], row: int) -> strips.Strip:
    part, label, cells, face = line
    column = _column(len(cells))
    left = WIDTH - _MARGIN - len(cells) * column
    height, gap = (_BAND, 0) if part is Part.TOTAL else (row, _RULE)
    image = Image.new("L", (WIDTH, height), _FIRST[_Ink.BAND])
    image.paste(_FIRST[_Ink.RULE], (_MARGIN, 0, WIDTH - _MARGIN, height))
    image.paste(_label(label, part, face, left - _MARGIN, height - gap), (_MARGIN, 0))
    for seat, cell in enumerate(cells):
        ink = _ink(part, cell, marked=seat in marked, out=seat in out)
        tile = _cell(cell.text, cell.progress, ink, column - gap, height - gap)
        image.paste(tile, (left + seat * column + gap, 0))
    return strips.compress(image)


def _ink(part: Part, cell: Cell, *, marked: bool, out: bool) -> _Ink:
    if cell.fresh or (marked and part is Part.TOTAL):
        return _Ink.GOLD
    if part is Part.TOTAL:
        return _Ink.BAND_OUT if out else _Ink.BAND
    if part is Part.SUM:
        return _Ink.SUM
    if cell.text == "0":
        return _Ink.ZERO_MARKED if marked else _Ink.ZERO
    return _Ink.PEN_MARKED if marked else _Ink.PEN


@lru_cache(maxsize=256)
def _label(text: str, part: Part, face: int | None, width: int, height: int) -> Image.Image:
    tile = Image.new("L", (width, height))
    left = _PAD
    if face:
        tile.paste(face_mask(face, height - 4), (left, 2))
        left += _TEXT_SIZE + _PAD
    weight = REGULAR if part is Part.ROW else BOLD
    font = fitting(text, width - left - _PAD // 2, min(_TEXT_SIZE - 2, height - 4), weight)
    write(tile, left, height // 2, text, font)
    return _inked(tile, {Part.ROW: _Ink.LABEL, Part.SUM: _Ink.SUM, Part.TOTAL: _Ink.BAND}[part])


@lru_cache(maxsize=768)
def _cell(text: str, progress: float | None, ink: _Ink, width: int, height: int) -> Image.Image:
    tile = Image.new("L", (width, height))
    if progress is None:
        font = fitting(text, width - _PAD, min(_TEXT_SIZE, height - 2), BOLD)
    else:
        font = fitting(text, width - _PAD // 2, NAME_SIZE, REGULAR)
        tile.paste(60, (0, 0, round(width * progress), height))
    shown = text.replace("-", "−") if text[1:].isdigit() else text
    write(tile, (width - length(shown, font)) / 2, height // 2 - 1, shown, font)
    return _inked(tile, ink)


def _inked(tile: Image.Image, ink: _Ink) -> Image.Image:
    return Image.frombytes("L", tile.size, tile.tobytes().translate(_RAMPS[ink]))
