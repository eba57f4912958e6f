"""A table's scorecard: a picture with alt text or, without Attach Files, a block of text."""

import zlib
from collections.abc import Sequence

from bot.chat.views import news, seats, text
from bot.chat.views.post import Upload
from bot.locales import Language
from bot.locales.names import column_mark, variant_name
from bot.pictures import scorecard
from bot.pictures.lettering import drawable
from bot.pictures.sheet import Line, Sheet
from bot.rules import moments
from bot.rules.game import Game
from bot.tables.table import Phase, Table

_PHONE_COLUMNS = 28


def picture(t: Language, table: Table, game: Game, crowned: Sequence[int] = ()) -> Upload:
    """The card as a file.

    Its name changes with its content, so an unchanged card is not uploaded.
    """
    entries = sum(len(card.entries) for card in game.cards)
    playing = table.open and bool(game.dice)
    face = game.dice[0] if playing and moments.row_for_five_alike(game.card, game.dice) else None
    rest = (t.code, table.id, table.phase, game.seat, game.out, table.seats, face, *crowned)
    name = f"scorecard-{entries}-{zlib.crc32(repr(rest).encode()):08x}.png"

    def draw() -> bytes:
        sheet = _sheet(t, table, game)
        if face:
            return scorecard.five_alike(sheet, news.shout(t, game).upper(), face)
        if crowned:
            return scorecard.crowned(sheet, " & ".join(sheet.names[at] for at in crowned))
        return scorecard.draw(sheet)

    def describe() -> str:
        shout = f"{news.shout(t, game)} {text.faces(game.dice)}. " if face else ""
        return shout + _alt_text(_sheet(t, table, game))

    return Upload(name, draw, describe, card=True)


def as_text(t: Language, table: Table, game: Game) -> str:
    sheet, variant = _sheet(t, table, game), game.variant
    *body, total = sheet.lines()
    if sheet.owner is None:
        title = text.drawn_variant(t, variant)
        rows = _block(title, _heads(sheet.names), [*body, total])
    else:
        marks = [column_mark(variant, column) for column in variant.columns]
        rows = _block(sheet.names[sheet.owner], marks, body, width=5)
        rows += _block("", _heads(sheet.names), [total], width=5)
    return text.lines("```", *rows, "```")


def _heads(names: Sequence[str]) -> list[str]:
    room = _width(len(names)) - 1
    heads = ["".join(filter(str.isalnum, name))[:room] for name in names]
    if len(set(heads)) == len(heads):
        return heads
    return [f"{seat}{head}"[:room] for seat, head in enumerate(heads, start=1)]


def _width(columns: int) -> int:
    return 4 if columns > 2 else 7


def _block(title: str, heads: list[str], lines: list[Line], width: int = 0) -> list[str]:
    width = max(width, _width(len(heads)))
    margin = min(16, _PHONE_COLUMNS - width * len(heads))
    rows = [(title.replace("`", ""), heads), *((line.label, _plain_cells(line)) for line in lines)]
    written = []
    for label, cells in rows:
        figures = "".join(f"{cell:>{width}}" for cell in cells).rjust(margin + width * len(heads))
        # Leave room for three digits from the start, so that a score never moves the controls.
        taken = width * (len(cells) - 1) + max(len(cells[0]), 3)
        if len(label) + taken >= len(figures):
            written += [label, figures]
        else:
            written.append(label + figures[len(label) :])
    return written


def drawn_names(t: Language, table: Table) -> tuple[str, ...]:
    return tuple(
        drawable(seats.plain_name(t, table, at), seat.username)
        for at, seat in enumerate(table.seats)
    )


def _sheet(t: Language, table: Table, game: Game) -> Sheet:
    over = table.phase is Phase.FINISHED
    marked = tuple(game.winners) if over else (game.seat,) if table.open else ()
    leaders = marked if over and table.seats[1:] else moments.leaders(game)
    fresh = tuple(move.seat for move in news.latest(table, game) if move.entry)
    # Many begin a day or a party at once. Without a name, their empty cards are alike, and the
    # picture is drawn only once.
    blank = table.event and table.open and not game.card.entries
    names = (t("Score"),) if blank else drawn_names(t, table)
    return Sheet(t, names, game.cards, marked, fresh, game.out, seats.colours(table), leaders)


def _alt_text(sheet: Sheet) -> str:
    """Totals first, then as much of the card as fits, in the order of the names."""
    t = sheet.t
    *lines, total = sheet.lines()
    rows = [f"{line.label}: {', '.join(_plain_cells(line))}" for line in (total, *lines)]
    if sheet.owner is not None:
        rows.insert(1, f"{sheet.names[sheet.owner]}: {', '.join(sheet.column_names)}")
    title = t("Scorecard of {names}", names=", ".join(sheet.names))
    return ". ".join((f"{title} ({variant_name(t, sheet.variant)})", *rows))


def _plain_cells(line: Line) -> list[str]:
    return ["–" if not cell.text or "/" in cell.text else cell.text for cell in line.cells]
