"""The scorecard as a printed pad on green felt.

Cells are drawn once, in a fixed palette, and lines are compressed once. A new card is mostly
pieces of earlier ones.
"""

from functools import lru_cache

from PIL import Image, ImageDraw

from bot.locales.names import HOUSE_RULES, variant_name
from bot.pictures import confetti, palette, strips
from bot.pictures.dice import face_mask
from bot.pictures.lettering import BOLD, REGULAR, drawable, fitting, headings, length, write
from bot.pictures.palette import GROUND, Ink, inked
from bot.pictures.sheet import Cell, Line, Part, Sheet

WIDTH = 840
"""Pixels. A phone shows the card at a third of this size, so small text is hard to read."""
NAME_SIZE = 28
_TEXT_SIZE = 32
_BAND, _RULE, _MARGIN, _PAD, _CROWN = 56, 2, 6, 12, 34
_ROWS, _LOWEST_ROW = 546, 31
"""The height that all rows share, so that a longer card takes no more of a phone."""
_FELT = GROUND[palette.FELT]


@lru_cache(maxsize=16)
def draw(sheet: Sheet) -> bytes:
    return strips.join(_strips(sheet), palette.PALETTE)


def crowned(sheet: Sheet, winners: str) -> bytes:
    """The card of a finished game, below its winners' names."""
    banner = strips.compress(confetti.banner(WIDTH, winners))
    return strips.join([banner, *_strips(sheet)], palette.PALETTE)


def five_alike(sheet: Sheet, shout: str, face: int) -> bytes:
    """The picture for five alike. It has the card's size, so that the buttons do not move."""
    size, (seat,) = (WIDTH, sum(strip.height for strip in _strips(sheet))), sheet.marked
    image = confetti.five_alike(size, shout, (face,) * sheet.variant.dice).copy()
    (name,) = headings((sheet.names[seat],), 400, NAME_SIZE + 20)
    tab = _tab(name, sheet.colours[seat].ink, (440, 76), NAME_SIZE + 20, reaches_down=False)
    image.paste(tab, ((WIDTH - tab.width) // 2, size[1] - 130))
    return strips.join([strips.compress(image)], palette.PALETTE)


def _strips(sheet: Sheet) -> list[strips.Strip]:
    # The upper sum needs no line of its own in the picture, since the bonus line shows it.
    *body, total = (line for line in sheet.lines() if line.part is not Part.UPPER_SUM)
    owner = sheet.owner
    room = _ROWS if owner is None else _ROWS - _BAND  # the seats' names need a band of their own
    row = max(room // max(len(body), 14), _LOWEST_ROW)
    foot = _foot(total, sheet.leaders, sheet.out, apart=owner is not None)
    if owner is None:
        title = drawable(variant_name(sheet.t, sheet.variant), sheet.t(HOUSE_RULES))
        head = _head(title, sheet.names, sheet.colours, sheet.marked)
        return [head, *(_line(line, sheet.marked, row) for line in body), foot]
    columns = sheet.column_names
    colours = (sheet.colours[owner],) * len(columns)
    head = _head(sheet.names[owner], columns, colours, tuple(range(len(columns))))
    seats = [_head("", sheet.names, sheet.colours, (), apart=True)] if sheet.names[1:] else []
    return [head, *(_line(line, (), row) for line in body), *seats, foot]


def _grid(seats: int, *, apart: bool = False) -> tuple[int, int]:
    """Where the first column begins, and how wide each is.

    `apart` is for the seats' totals below a card of several columns. They get another grid, so that
    they are not read as those columns' sums.
    """
    column = 700 // seats if apart else min(240, 550 // seats)
    return WIDTH - _MARGIN - seats * column, column


@lru_cache(maxsize=1024)
def _head(
    title: str,
    names: tuple[str, ...],
    colours: tuple[palette.SeatColour, ...],
    marked: tuple[int, ...],
    *,
    apart: bool = False,
) -> strips.Strip:
    """The title and names. A marked seat's name joins its column, and the others are set off."""
    left, column = _grid(len(names), apart=apart)
    image = Image.new("L", (WIDTH, _BAND + _MARGIN), _FELT)
    (title,) = headings((title,), left - _MARGIN - 2 * _PAD, NAME_SIZE - 4)
    image.paste(_label(title, palette.FELT, None, left - _MARGIN, _BAND), (_MARGIN, _MARGIN))
    for seat, name in enumerate(headings(names, column - _PAD, NAME_SIZE)):
        on = seat in marked
        size = (column - _RULE, _BAND) if on else (column - 2 * _RULE, _BAND - 16)
        tab = _tab(name, colours[seat].ink, size, _TEXT_SIZE if on else NAME_SIZE, reaches_down=on)
        image.paste(tab, (left + seat * column + _RULE, _MARGIN + (0 if on else 7)))
    return strips.compress(image)


@lru_cache(maxsize=4096)
def _line(line: Line, marked: tuple[int, ...], height: int) -> strips.Strip:
    part, label, cells, face = line
    (left, column), inner = _grid(len(cells)), height - _RULE
    image = Image.new("L", (WIDTH, height), _FELT)
    image.paste(GROUND[palette.RULE], (_MARGIN, 0, WIDTH - _MARGIN, height))
    ink = palette.LABEL if part is Part.ROW else palette.SUM
    image.paste(_label(label, ink, face, left - _MARGIN, inner), (_MARGIN, 0))
    for seat, cell in enumerate(cells):
        ink = _ink(part, cell, marked=seat in marked)
        tile = _cell(cell.text, cell.progress, ink, column - _RULE, inner)
        image.paste(tile, (left + seat * column + _RULE, 0))
    return strips.compress(image)


@lru_cache(maxsize=256)
def _foot(
    total: Line, leaders: tuple[int, ...], out: tuple[int, ...], *, apart: bool
) -> strips.Strip:
    left, column = _grid(len(total.cells), apart=apart)
    image = Image.new("L", (WIDTH, _BAND), _FELT)
    image.paste(_label(total.label, palette.FELT, None, left - _MARGIN, _BAND), (_MARGIN, 0))
    for seat, cell in enumerate(total.cells):
        ink = palette.FELT_FAINT if seat in out else palette.FELT
        tile = _total(cell.text, palette.FELT_GOLD if seat in leaders else ink, column)
        image.paste(tile, (left + seat * column, 0))
    return strips.compress(image)


def _ink(part: Part, cell: Cell, *, marked: bool) -> Ink:
    if cell.fresh:
        return palette.FRESH
    if part is Part.SUM:
        return palette.SUM
    if cell.text == "0":
        return palette.ZERO_MARKED if marked else palette.ZERO
    return palette.PEN_MARKED if marked else palette.PEN


@lru_cache(maxsize=256)
def _label(text: str, ink: Ink, face: int | None, width: int, height: int) -> Image.Image:
    tile = Image.new("L", (width, height))
    left = _PAD
    if face:
        tile.paste(face_mask(face, height - 4), (left, 2))
        left += _TEXT_SIZE + _PAD
    weight = REGULAR if ink is palette.LABEL else BOLD
    fitted = fitting(text, width - left - _PAD // 2, min(_TEXT_SIZE - 2, height - 4), weight)
    write(tile, left, height // 2, text, fitted)
    return inked(tile, ink)


@lru_cache(maxsize=768)
def _cell(text: str, progress: float | None, ink: Ink, width: int, height: int) -> Image.Image:
    size = min(_TEXT_SIZE, height - 2) if progress is None else NAME_SIZE
    written = _centred(text, (width, height), size)
    tile = inked(written, ink)
    if progress and ink is palette.SUM:
        tile.paste(inked(written.crop((0, 0, round(width * progress), height)), palette.BAR))
    return tile


@lru_cache(maxsize=256)
def _total(text: str, ink: Ink, width: int) -> Image.Image:
    """A leader's is in gold, behind a crown."""
    crown = _CROWN if ink is palette.FELT_GOLD else 0
    written = _centred(text, (width - crown, _BAND), _TEXT_SIZE + 6)
    tile = Image.new("L", (width, _BAND))
    tile.paste(written, (crown, 0))
    if crown and (box := written.getbbox()):
        tile.paste(confetti.crown(crown), (box[0] - 4, 14))
    return inked(tile, ink)


def _tab(
    name: str, ink: Ink, size: tuple[int, int], points: int, *, reaches_down: bool
) -> Image.Image:
    tab, shape = Image.new("L", size, _FELT), Image.new("1", size)
    corners, radius = (True, True, not reaches_down, not reaches_down), min(18, size[1] // 2 - 2)
    box = (0, 0, size[0] - 1, size[1] - 1)
    ImageDraw.Draw(shape).rounded_rectangle(box, radius, 1, corners=corners)
    tab.paste(inked(_centred(name, size, points), ink), mask=shape)
    return tab


def _centred(text: str, size: tuple[int, int], points: int) -> Image.Image:
    tile, fitted = Image.new("L", size), fitting(text, size[0] - _PAD // 2, points, BOLD)
    shown = text.replace("-", "−") if text[1:].isdigit() else text
    write(tile, (size[0] - length(shown, fitted)) / 2, size[1] // 2 - 1, shown, fitted)
    return tile
