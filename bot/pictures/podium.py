"""A party's podium, sized for a phone."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.pictures.confetti import crown
from bot.pictures.lettering import BOLD, fitting, font, headings
from bot.pictures.palette import GOLD, GREEN, PRINT, WHITE
from bot.pictures.png import png

_WIDTH, _HEIGHT, _COLUMN, _NAME, _MOST_NAMES = 840, 560, 264, 42, 3
_CROWN = 72
_BLOCKS = {1: (250, GOLD), 2: (200, "#d5dbe0"), 3: (160, "#dd9a5b")}
"""By place: its height and colour."""


class Tier(NamedTuple):
    place: int
    total: int
    names: Sequence[str]


def draw(title: str, tiers: Sequence[Tier]) -> bytes:
    """The first tier stands in the middle. People who tie share one."""
    image = Image.new("RGB", (_WIDTH, _HEIGHT), GREEN)
    pen = ImageDraw.Draw(image)

    def write(
        text: str, x: float, y: float, size: int, colour: str, room: int = _COLUMN - 16
    ) -> None:
        pen.text((x, y), text, colour, font(fitting(text, room, size, BOLD)), "mm")

    write(title, _WIDTH / 2, 56, 50, WHITE, _WIDTH - 60)
    for tier, offset in zip(tiers, (0, -1, 1), strict=False):
        (height, colour), x = _BLOCKS[tier.place], _WIDTH / 2 + offset * (_COLUMN + 8)
        top = _HEIGHT - height
        pen.rounded_rectangle((x - _COLUMN / 2, top, x + _COLUMN / 2, _HEIGHT + 20), 16, colour)
        write(f"{tier.place}.", x, top + 44, 48, PRINT)
        write(str(tier.total), x, top + 112, 68, PRINT)
        names = [*headings(tuple(tier.names[:_MOST_NAMES]), _COLUMN - 16, _NAME)]
        names += [f"+{len(tier.names) - _MOST_NAMES}"] * (len(tier.names) > _MOST_NAMES)
        for line, name in enumerate(reversed(names)):
            write(name, x, top - 34 - 48 * line, _NAME, WHITE)
        if tier.place == 1 and len(names) <= _MOST_NAMES:
            image.paste(GOLD, (round(x) - _CROWN // 2, top - 72 - 48 * len(names)), crown(_CROWN))
    return png(image)
