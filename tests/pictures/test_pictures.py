"""What the pictures show."""

import io
import random
import zlib

import pytest
from PIL import Image, ImageChops, ImageColor, ImageDraw

from bot.locales import ENGLISH
from bot.pictures import dice, palette, scorecard, strips
from bot.pictures.charts import Chart, Series, line_charts
from bot.pictures.lettering import BOLD, NARROW, Face, drawable, font, headings, length, write
from bot.pictures.sheet import Cell, Sheet
from bot.rules import VARIANTS, Scorecard
from tests.support.cards import card_with

YAHTZEE = VARIANTS["yahtzee"]
GOLD = (255, 200, 61)


def opened(png):
    return Image.open(io.BytesIO(png))


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Zoë_*`x`", "Zoë_*`x`"),
        ("Женя", "Женя"),
        ("𝓑𝓸𝓵𝓭 🎲", "Bold"),
        ("田中さん a", "username"),
        ("🎲🎲", "username"),
        ("प्रिया", "username"),
        ("ᒪEO", "username"),
        ("🅰lex", "username"),
        ("Zoë ❤️", "Zoë"),
        ("a\u202e\u0489\n b", "a b"),
    ],
)
def test_a_name_is_drawn_with_no_empty_boxes(name, drawn):
    assert drawable(name, "username") == drawn


@pytest.mark.parametrize(
    "names", [("Alexander", "Alexandra", "Alex"), ("W" * 32,) * 5, ("Player one 1", "Player two 1")]
)
def test_headings_fit_and_differ(names):
    found = headings(names, 98, scorecard.NAME_SIZE)
    assert len(set(found)) == len(names)
    assert all(
        font(Face(scorecard.NAME_SIZE, BOLD, NARROW)).getlength(each) <= 98 for each in found
    )


@pytest.mark.parametrize("text", ["Zoë Wave", "Женя 1575", "−30 to go"])
def test_letters_set_one_by_one_look_like_a_whole_line(text):
    ours, whole, face = Image.new("L", (240, 48)), Image.new("L", (240, 48)), Face(32, BOLD)
    write(ours, 10, 24, text, face)
    ImageDraw.Draw(whole).text((10, 24), text, 255, font(face), "lm")
    assert length(text, face) == font(face).getlength(text)
    assert ImageChops.difference(ours, whole).getextrema()[1] < 16


def test_the_sheet_shows_the_way_to_the_bonus_and_the_row_just_filled():
    cards = (
        card_with(YAHTZEE, sixes=66612),
        card_with(YAHTZEE, sixes=66666, fives=55555, fours=44123),
        card_with(YAHTZEE, sixes=12345, fives=12346),
    )
    lines = {line.label: line.cells for line in Sheet(ENGLISH, "abc", cards, (), (0,), ()).lines()}
    assert lines["Sixes"] == (Cell("18", fresh=True), Cell("30"), Cell("0"))
    assert [cell.text for cell in lines["Bonus"]] == ["18/63", "+35", "0"]
    assert [cell.progress for cell in lines["Bonus"]] == [18 / 63, 1, None]
    assert [cell.text for cell in lines["Total"]] == ["18", "98", "0"]


@pytest.mark.parametrize("seat", range(5))
def test_only_the_tab_of_the_player_on_turn_reaches_the_card(solved, seat):
    sheet = Sheet(ENGLISH, tuple("abcde"), (Scorecard(solved),) * 5, (seat,), (), ())
    image = opened(scorecard.draw(sheet)).convert("RGB")
    grounds = [ImageColor.getrgb(each.ink.ground) for each in palette.SEATS]
    assert [image.getpixel((300 + 110 * column, 32)) for column in range(5)] == grounds
    reaching = [image.getpixel((300 + 110 * at, 60)) == grounds[at] for at in range(5)]
    assert reaching == [column == seat for column in range(5)]


def test_a_card_with_columns_shows_the_movers_and_everybodys_totals():
    columns = VARIANTS["columns"]
    cards = (card_with(columns, **{"sixes.2": 66612}), card_with(columns, **{"ones.1": 11123}))
    sheet = Sheet(ENGLISH, ("a", "b"), cards, (1,), (1,), ())
    lines = {line.label: [cell.text for cell in line.cells] for line in sheet.lines()}
    assert [lines[label] for label in ("Ones", "Twos", "Sixes", "Rigole", "Column", "Total")] == [
        ["3", "", ""],
        ["•", "", ""],
        ["", "", ""],
        ["", "", "•"],
        ["3", "0", "0"],
        ["18", "3"],
    ]
    image = opened(scorecard.draw(sheet)).convert("RGB")
    assert image.getpixel((310, 50)) == ImageColor.getrgb(palette.SEATS[1].ink.ground)


def test_the_leader_has_a_golden_total_and_the_bar_grows_with_the_upper_sum():
    cards = (card_with(YAHTZEE, sixes=66612), card_with(YAHTZEE, sixes=66666, fives=55123))
    image = opened(scorecard.draw(Sheet(ENGLISH, "ab", cards, (0,), (), (), leaders=(1,))))

    def count(colour, seat, top):
        column = image.crop((354 + 240 * seat, top, 594 + 240 * seat, image.height))
        return sum(n for n, each in column.convert("RGB").getcolors() if each == colour)

    assert count(GOLD, 0, image.height - 50) == 0 < count(GOLD, 1, image.height - 50)
    bar = ImageColor.getrgb(palette.BAR.ground)
    assert 0 < 1.5 * count(bar, 0, 0) < count(bar, 1, 0)


@pytest.mark.parametrize("seats", [1, 5])
def test_five_alike_are_as_large_as_the_card_and_a_crown_stands_above_it(variant, seats):
    sheet = Sheet(ENGLISH, ("W" * 32,) * seats, (Scorecard(variant),) * seats, (0,), (), ())
    card, crowned = opened(scorecard.draw(sheet)), opened(scorecard.crowned(sheet, "W" * 170))
    faces = [opened(scorecard.five_alike(sheet, "YAHTZEE!", face)) for face in (1, 6)]
    assert [each.size for each in faces] == [card.size] * 2
    assert len({each.tobytes() for each in (card, *faces)}) == 3
    above = crowned.height - card.height
    assert crowned.crop((0, above, *crowned.size)).tobytes() == card.tobytes()
    assert GOLD in dict(map(reversed, crowned.crop((0, 0, 840, above)).convert("RGB").getcolors()))


def test_the_twelve_dice_differ_and_keep_discords_limits():
    images = {dice.emoji(face, held=held) for face in range(1, 7) for held in (False, True)}
    assert len(images) == 12
    assert all(len(png) < 256_000 and opened(png).size == (128, 128) for png in images)


@pytest.mark.parametrize("values", [[200], [0, 0, 0], [-30, 1575], list(range(50))])
def test_a_chart_draws_any_course(values):
    image = opened(
        line_charts(Chart("Title", "Game", [Series("Red", values, palette.SEATS[0])], 1))
    )
    plot = image.crop((70, 110, 840, 350))
    assert (221, 46, 68) in {colour for _, colour in plot.getcolors(100_000)}


def test_strips_join_into_the_picture_that_they_were_cut_from():
    whole = Image.frombytes("L", (300, 700), random.Random(1).randbytes(210_000))
    cuts = [whole.crop((0, top, 300, bottom)) for top, bottom in ((0, 1), (1, 450), (450, 700))]
    png = strips.join([strips.compress(cut) for cut in cuts], bytes(range(256)) * 3)
    opened(png).verify()
    assert opened(png).tobytes() == whole.tobytes()
    assert len(zlib.decompress(png[png.index(b"IDAT") + 4 : -16])) == 301 * 700
