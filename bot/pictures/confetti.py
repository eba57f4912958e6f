"""What a big moment looks like: a winner's banner, and dice that are all alike."""

import random
from functools import cache, lru_cache

from PIL import Image, ImageDraw

from bot.pictures import palette
from bot.pictures.dice import face_mask
from bot.pictures.lettering import BOLD, fitting, font, headings, length, write

_BANNER, _ROW_OF_DICE = 120, 800
_TILTS = (12, -7, 4, -11, 8, -5)
_OUTLINE = ((0, 12), (27, 42), (50, 0), (73, 42), (100, 12), (88, 78), (12, 78))
"""Of a crown that is 100 wide."""


@cache
def crown(width: int) -> Image.Image:
    mask = Image.new("L", (400, 312))
    ImageDraw.Draw(mask).polygon([(4 * x, 4 * y) for x, y in _OUTLINE], 255)
    return mask.resize((width, width * 78 // 100), Image.Resampling.BOX)


def banner(width: int, winners: str) -> Image.Image:
    room, gold = width - 220, Image.new("L", (width, _BANNER))
    (name,) = headings((winners,), room, 48)
    face = fitting(name, room, 76, BOLD)
    left = round(width - length(name, face) - 104) // 2
    gold.paste(crown(84), (left, 26))
    write(gold, left + 104, _BANNER // 2, name, face)
    return _strewn(gold, 46)


@lru_cache(maxsize=2)
def five_alike(size: tuple[int, int], shout: str, dice: tuple[int, ...]) -> Image.Image:
    (width, height), gold = size, Image.new("L", size)
    letters = font(fitting(shout, width - 120, 140, BOLD))
    ImageDraw.Draw(gold).text((width / 2, height * 0.24), shout, 255, letters, "mm")
    step = _ROW_OF_DICE // len(dice)
    for at, (face, tilt) in enumerate(zip(dice, _TILTS, strict=False)):
        die = face_mask(face, step * 17 // 20).rotate(tilt, Image.Resampling.BILINEAR, expand=True)
        x, y = (width - _ROW_OF_DICE + step) // 2 + at * step, round(height * 0.56) + tilt
        gold.paste(255, (x - die.width // 2, y - die.height // 2), die)
    return _strewn(gold, 110)


def _strewn(gold: Image.Image, pieces: int) -> Image.Image:
    """Confetti around what is drawn in gold. It falls the same way every time."""
    image, rng = palette.inked(gold, palette.FELT_GOLD), random.Random(5)
    pen, colours = ImageDraw.Draw(image), (*palette.SEATS, palette.ALONE)
    for _ in range(pieces):
        x, y = rng.randrange(gold.width), rng.randrange(gold.height)
        end = x + rng.choice((-14, -8, 8, 14)), y + rng.choice((8, 14))
        if not gold.crop((x - 40, y - 30, x + 40, y + 44)).getbbox():
            pen.line(((x, y), end), palette.GROUND[rng.choice(colours).ink], 9)
    return image
