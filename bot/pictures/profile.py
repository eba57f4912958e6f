"""A player's profile, sized for a phone: six figures, and their badges as medals."""

from cmath import pi, rect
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
_MEDAL_INKS = (palette.SEATS[0].ink, palette.SEATS[1].ink, palette.SEATS[4].ink, palette.FELT)


class Tile(NamedTuple):
    label: str
    figure: str
    note: str = ""
    curve: Sequence[float] = ()
    """Drawn small beside the figure."""


class Medal(NamedTuple):
    emblem: str
    name: str
    number: int
    """It picks the colour."""


class Card(NamedTuple):
    name: str
    subtitle: str
    crowned: bool
    tiles: Sequence[Tile]
    lines: Sequence[str]
    """Below the tiles."""
    badges: str
    medals: Sequence[Medal]
    """Only the first eight are drawn, since a taller picture is shown smaller."""


def draw(card: Card) -> bytes:
    """In the scorecard's palette, which makes a small file quickly."""
    parts = [
        _head(card),
        *(_row(card.tiles[at : at + _COLUMNS]) for at in range(0, len(card.tiles), _COLUMNS)),
        *(_text(line, (_WIDTH, _LINE), _SMALL + 2, palette.FELT, REGULAR) for line in card.lines),
        _text(card.badges, (_WIDTH, _LINE + 2 * _GAP), _SMALL + 8, palette.FELT_GOLD),
        *_shelves(card.medals[:8]),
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
    beside = 96 if tile.curve else 0
    image.paste(_text(tile.label, (_COLUMN, _LINE), _SMALL + 2, palette.SUM), (0, 0))
    image.paste(
        _text(tile.figure, (_COLUMN - beside - _GAP, 84), 72, palette.PEN), (_GAP // 2, _LINE + 4)
    )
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
        for at, (emblem, name, number) in enumerate(some):
            x = (_WIDTH - len(some) * width) // 2 + at * width
            shelf.paste(_medal(emblem, number), (x + (width - _MEDAL) // 2, 0))
            shelf.paste(_text(name, (width, _LINE), _SMALL, palette.FELT), (x, _MEDAL))
        shelves.append(shelf)
    return shelves


@cache
def _medal(emblem: str, number: int) -> Image.Image:
    """A coloured disc in a golden seal."""
    size, inner = _MEDAL * _SMOOTH, _MEDAL - 26
    seal, disc = Image.new("L", (size, size)), Image.new("1", (inner, inner))
    for turn in (0, 30):
        ImageDraw.Draw(seal).regular_polygon((size / 2, size / 2, size / 2), 6, turn, 255)
    ImageDraw.Draw(disc).ellipse((0, 0, inner - 1, inner - 1), 1)
    medal = inked(seal.reduce(_SMOOTH), palette.FELT_GOLD)
    face = inked(_emblem(emblem, inner), _MEDAL_INKS[number % len(_MEDAL_INKS)])
    medal.paste(face, (13, 13), disc)
    return medal


def _emblem(emblem: str, size: int) -> Image.Image:
    """The font has no die, crown or star, so those are drawn."""
    drawn = {"⚄": face_mask(5, 40), "♛": crown(44), "★": _star(48)}.get(emblem)
    if drawn is None:
        return _lettering(emblem, (size, size), 36, BOLD)
    tile = Image.new("L", (size, size))
    tile.paste(drawn, ((size - drawn.width) // 2, (size - drawn.height) // 2))
    return tile


def _star(size: int) -> Image.Image:
    star, middle = Image.new("L", (size * _SMOOTH,) * 2), size * _SMOOTH / 2
    corners = (rect(middle * (0.42 if at % 2 else 1), at * pi / 5 - pi / 2) for at in range(10))
    ImageDraw.Draw(star).polygon([(middle + z.real, middle + z.imag) for z in corners], 255)
    return star.reduce(_SMOOTH)


def _text(
    text: str, size: tuple[int, int], points: int, ink: Ink, weight: int = BOLD, align: float = 0.5
) -> Image.Image:
    return inked(_lettering(text, size, points, weight, align), ink)


def _lettering(
    text: str, size: tuple[int, int], points: int, weight: int, align: float = 0.5
) -> Image.Image:
    tile, face = Image.new("L", size), fitting(text, size[0] - _GAP, points, weight)
    write(tile, (size[0] - length(text, face)) * align, size[1] // 2, text, face)
    return tile
