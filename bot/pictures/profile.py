"""A player's profile, sized for a phone: six figures, and their badges as medals."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.pictures import palette, strips
from bot.pictures.confetti import crown
from bot.pictures.dice import face_mask
from bot.pictures.lettering import BOLD, REGULAR, fitting, headings, length, write
from bot.pictures.palette import GROUND, Ink, inked

_WIDTH, _MARGIN, _GAP, _COLUMNS = 840, 16, 12, 3
_COLUMN = (_WIDTH - 2 * _MARGIN - (_COLUMNS - 1) * _GAP) // _COLUMNS
_HEAD, _TILE, _LINE, _MEDAL, _SMALL = 132, 180, 46, 92, 28
_BADGE = _MEDAL + _LINE + 4
_FELT = GROUND[palette.FELT]
_SMOOTH = 4


class Tile(NamedTuple):
    label: str
    figure: str
    note: str = ""
    curve: Sequence[float] = ()
    """Drawn small beside the figure."""


class Medal(NamedTuple):
    emblem: str
    name: str


class Card(NamedTuple):
    name: str
    subtitle: str
    crowned: bool
    tiles: Sequence[Tile]
    lines: Sequence[str]
    """Below the tiles."""
    badges: str
    medals: Sequence[Medal]


def draw(card: Card) -> bytes:
    """In the scorecard's palette, which makes a small file quickly."""
    parts = [
        _head(card),
        *(_row(card.tiles[at : at + _COLUMNS]) for at in range(0, len(card.tiles), _COLUMNS)),
        *(_text(line, (_WIDTH, _LINE), _SMALL + 2, palette.FELT, REGULAR) for line in card.lines),
        _text(card.badges, (_WIDTH, _LINE + 2 * _GAP), _SMALL + 8, palette.FELT_GOLD),
        *_shelves(card.medals),
        Image.new("L", (_WIDTH, _GAP), _FELT),
    ]
    return strips.join([strips.compress(part) for part in parts], palette.PALETTE)


def _head(card: Card) -> Image.Image:
    left, gold = _MARGIN + 116, Image.new("L", (_WIDTH, _HEAD))
    sign = crown(96) if card.crowned else face_mask(5, 88)
    gold.paste(sign, (_MARGIN + 4, (_HEAD - sign.height) // 2))
    room = _WIDTH - left - _MARGIN
    (name,) = headings((card.name,), room, 44)
    write(gold, left, 46, name, fitting(name, room, 64, BOLD))
    image = inked(gold, palette.FELT_GOLD)
    image.paste(_text(card.subtitle, (room, 40), 30, palette.FELT, REGULAR, 0), (left, 82))
    return image


def _row(tiles: Sequence[Tile]) -> Image.Image:
    image = Image.new("L", (_WIDTH, _TILE + _GAP), _FELT)
    shape = Image.new("1", (_COLUMN, _TILE))
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, _COLUMN - 1, _TILE - 1), 16, 1)
    for at, tile in enumerate(tiles):
        image.paste(_tile(tile), (_MARGIN + at * (_COLUMN + _GAP), 0), shape)
    return image


def _tile(tile: Tile) -> Image.Image:
    image = Image.new("L", (_COLUMN, _TILE), GROUND[palette.LABEL])
    beside = 96 if tile.curve[1:] else 0
    image.paste(_text(tile.label, (_COLUMN, _LINE), _SMALL + 2, palette.SUM), (0, 0))
    image.paste(_text(tile.figure, (_COLUMN - beside, 84), 72, palette.PEN), (0, _LINE + 4))
    image.paste(_text(tile.note, (_COLUMN, 40), _SMALL, palette.LABEL, REGULAR), (0, _TILE - 48))
    if beside:
        image.paste(_curve(tile.curve, (beside - _GAP, 60)), (_COLUMN - beside, _LINE + 16))
    return image


def _curve(values: Sequence[float], size: tuple[int, int]) -> Image.Image:
    line = Image.new("L", (size[0] * _SMOOTH, size[1] * _SMOOTH))
    low, span, pad = min(values), max(max(values) - min(values), 1), 3 * _SMOOTH
    step, height = (line.width - 2 * pad) / (len(values) - 1), line.height - 2 * pad
    points = [
        (pad + at * step, pad + height * (1 - (each - low) / span))
        for at, each in enumerate(values)
    ]
    ImageDraw.Draw(line).line(points, 255, 4 * _SMOOTH, "curve")
    return inked(line.reduce(_SMOOTH), palette.PEN)


def _shelves(medals: Sequence[Medal]) -> list[Image.Image]:
    """Four to a shelf, in its middle."""
    shelves, width = [], (_WIDTH - 2 * _MARGIN) // 4
    for first in range(0, len(medals), 4):
        some, shelf = medals[first : first + 4], Image.new("L", (_WIDTH, _BADGE), _FELT)
        for at, (emblem, name) in enumerate(some):
            x = (_WIDTH - len(some) * width) // 2 + at * width
            shelf.paste(_medal(emblem), (x + (width - _MEDAL) // 2, 0))
            shelf.paste(_text(name, (width, _LINE), _SMALL, palette.FELT), (x, _MEDAL))
        shelves.append(shelf)
    return shelves


@cache
def _medal(emblem: str) -> Image.Image:
    size = _MEDAL * _SMOOTH
    disc = Image.new("L", (size, size))
    pen, middle = ImageDraw.Draw(disc), (size / 2, size / 2)
    for turn in (0, 30):
        pen.regular_polygon((*middle, size / 2), 6, turn, 255)
    pen.circle(middle, size * 0.38, outline=0, width=2 * _SMOOTH)
    disc, letters = disc.reduce(_SMOOTH), _lettering(emblem, (_MEDAL - 24, _MEDAL), 38, BOLD)
    disc.paste(0, (12, 0), letters)
    return inked(disc, palette.FELT_GOLD)


def _text(
    text: str, size: tuple[int, int], points: int, ink: Ink, weight: int = BOLD, align: float = 0.5
) -> Image.Image:
    return inked(_lettering(text, size, points, weight, align), ink)


def _lettering(
    text: str, size: tuple[int, int], points: int, weight: int, align: float = 0.5
) -> Image.Image:
    tile, font = Image.new("L", size), fitting(text, size[0] - _GAP, points, weight)
    write(tile, (size[0] - length(text, font)) * align, size[1] // 2, text, font)
    return tile
