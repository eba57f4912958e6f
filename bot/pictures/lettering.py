"""The font, and names made fit to be drawn with it."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

REGULAR, BOLD = 450, 700
NARROW = 70
_FILE = files("fontpkg_noto_sans") / "files" / "NotoSans[wdth,wght].ttf"
_ARROWS = {"↓": (1,), "↑": (-1,), "⇅": (-1, 1)}
"""The font has none, so they are drawn."""
_ARROW = ((-7, -42), (7, -42), (7, 8), (27, 8), (0, 44), (-27, 8), (-7, 8))


class _Glyph(NamedTuple):
    mask: Image.Image
    left: int
    top: int
    advance: float


class Face(NamedTuple):
    size: int
    weight: int = REGULAR
    width: int = 100


@lru_cache(maxsize=8)  # an open font takes 0.4 MB, and once its letters are cached it is not needed
def font(face: Face) -> ImageFont.FreeTypeFont:
    opened = ImageFont.truetype(str(_FILE), face.size, layout_engine=ImageFont.Layout.BASIC)
    opened.set_variation_by_axes([face.weight, face.width])
    return opened


def length(text: str, face: Face) -> float:
    return sum(_glyph(character, face).advance for character in text)


def write(tile: Image.Image, x: float, y: int, text: str, face: Face) -> None:
    """Write in white from `x` on, centred on `y`, by pasting cached letters.

    Pillow's `text` draws each letter anew, which took a third of a scorecard's time.
    """
    for character in text:
        mask, left, top, advance = _glyph(character, face)
        tile.paste(255, (round(x) + left, y + top), mask)
        x += advance


def fitting(text: str, room: int, size: int, weight: int) -> Face:
    """The face in which the text fits: narrower first, and only then smaller."""
    shapes = [(size, 100), (size, 85), *((less, NARROW) for less in range(size, 16, -2))]
    for points, width in shapes:
        face = Face(points, weight, width)
        if length(text, face) <= room:
            break
    return face


@lru_cache(maxsize=4096)
def drawable(*names: str) -> str:
    """The first of these names whose letters the font can all draw, without emojis. Else "?"."""
    for name in names:
        normal = " ".join(unicodedata.normalize("NFKC", name).split())
        kept = " ".join("".join(filter(_has_glyph, normal)).split())
        if any(map(str.isalnum, kept)) and all(map(_has_glyph, filter(_spells, normal))):
            return kept
    return "?"


@lru_cache(maxsize=2048)
def headings(names: tuple[str, ...], room: int, size: int) -> Sequence[str]:
    """The names, cut to fit at this size in the narrow font, and still all different."""
    face = Face(size, BOLD, NARROW)

    def cut(name: str, tail: str = "") -> str:
        tries = (name, *(f"{name[:end].rstrip()}…{tail}" for end in range(len(name) - 1, 0, -1)))
        return next((text for text in tries if length(text, face) <= room), name[:1])

    plain = [cut(name) for name in names]
    apart = [
        cut(name, name[-2:]) if plain.count(heading) > 1 else heading
        for name, heading in zip(names, plain, strict=True)
    ]
    return [
        cut(f"{seat} {name}") if apart.count(heading) > 1 else heading
        for seat, (name, heading) in enumerate(zip(names, apart, strict=True), start=1)
    ]


@lru_cache(maxsize=2048)
def _glyph(character: str, face: Face) -> _Glyph:
    if character in _ARROWS:
        return _arrows(_ARROWS[character], face.size)
    opened = font(face)
    left, top, right, bottom = map(int, opened.getbbox(character, anchor="lm"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), character, 255, opened, "lm")
    return _Glyph(mask, left, top, opened.getlength(character))


def _arrows(directions: Sequence[int], size: int) -> _Glyph:
    mask = Image.new("L", (60 * len(directions), 100))
    for at, down in enumerate(directions):
        outline = [(60 * at + 30 + x, 50 + down * y) for x, y in _ARROW]
        ImageDraw.Draw(mask).polygon(outline, 255)
    mask = mask.resize((mask.width * size // 100, size), Image.Resampling.BOX)
    return _Glyph(mask, 0, -size // 2 + 1, mask.width)


def _spells(character: str) -> bool:
    kind, name = unicodedata.category(character), unicodedata.name(character, "")
    mark = kind in ("Mn", "Mc") and "VARIATION SELECTOR" not in name
    return kind[0] in "LN" or mark or " LETTER " in name


@lru_cache(maxsize=4096)
def _has_glyph(character: str) -> bool:
    # Marks need shaping, and stacked ones spill over the rows.
    if unicodedata.category(character)[0] in "CM":
        return False
    return character == " " or _shape(character) != _shape("\U0010ffff")


def _shape(character: str) -> bytes:
    return bytes(font(Face(20)).getmask(character))
