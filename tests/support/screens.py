"""The bot's screens as the local table shows them on a phone. `make screens` runs this."""

import asyncio
import io
import os
import shutil
import sys
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont
from playwright.async_api import async_playwright

from bot.cli.demo.simulator import Page, simulated_server
from bot.cli.samples import every_kind
from bot.client import YahtzeeBot
from bot.config import Settings
from bot.locales import languages
from bot.rules import VARIANTS
from bot.strategy.cache import StrategyCache
from tests.support import showcase
from tests.support.catalogs import discord_locale

ROOT = Path(__file__).parents[2]
IN_THE_MANUAL = {
    "game": ("turn", "five alike", "result of two"),
    "first-game": ("lobby", "first turn", "last roll"),
    "together": ("usual shared", "usual party", "usual podium"),
    "coach": ("usual review", "puzzle missed", "profile"),
    "league": ("usual announcement", "usual table", "usual champion"),
    "cup": ("usual entries", "usual bracket"),
    "house-rules": ("usual editor", "usual rules"),
}
"""The pictures in docs/pictures, with the captions of their screens."""
ON_THE_SHEET = ("yahtzee", "forced", "maxi", "triple", "columns")
OF_OTHER_CARDS = ("turn", "last roll", "board with computers", "result", "own review")
"""The first card gets every screen, and the others these."""
WIDTH = 390

_AT_ONCE = 25  # the page shows 50 messages, and a player's stands before each of the bot's
_GAP, _CAPTION, _SHEET, _COLUMNS = 16, 28, 1300, 4
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_SHOWN = "id => window.simcordPreview?.ready && simcordPreview.projectedMessageIds.includes(id)"
_MEASURE = """message => {
  // The page stays at the newest message unless its reader has scrolled away.
  message.dispatchEvent(new WheelEvent("wheel", { bubbles: true }));
  message.scrollIntoView();
  message.closest("#channel-timeline").dispatchEvent(new Event("scroll"));
  const { top, height } = message.getBoundingClientRect();
  const rows = [...message.querySelectorAll(".component-row")];
  return [height, rows.map((row) => row.getBoundingClientRect().top - top)];
}"""


@dataclass(frozen=True)
class Screen:
    picture: Image.Image | None
    height: float
    """Of the whole message in px, from the bot's name to the last control."""
    rows: tuple[float, ...]
    """How far each row of controls is below the top of the message."""


async def render(posts, *, locale="en", pictures=True):
    """A `Screen` for each of a dict of posts, or of what `posts(emojis)` gives for the dice.

    It is quicker without `pictures`. Countdowns are seen from time 0, which is the samples' now.
    """
    screens = {}
    async with _phone(locale) as (bot, server, preview, tab):
        channel = bot.get_channel(server.channel.id)
        waiting = list((posts(bot.dice.faces) if callable(posts) else posts).items())
        for start in range(0, len(waiting), _AT_ONCE):
            ids = {}
            for key, post in waiting[start : start + _AT_ONCE]:
                # Straight after another of the bot's, a message would lack the line with its name.
                await server.players[0].send(server.channel, "Next")
                ids[key] = (await channel.send(**await replace(post, pings=()).as_new())).id
            await preview.refresh()
            await tab.wait_for_function(_SHOWN, arg=str(max(ids.values())), polling=50)
            for key, message_id in ids.items():
                message = tab.locator(f'.channel-message[data-message-id="{message_id}"]')
                height, rows = await message.evaluate(_MEASURE)
                picture = Image.open(io.BytesIO(await message.screenshot())) if pictures else None
                screens[key] = Screen(picture, height, tuple(rows))
    return screens


@asynccontextmanager
async def _phone(locale):
    with TemporaryDirectory() as folder:
        bot = YahtzeeBot(Settings(Path(folder) / "yahtzee.db"))
        async with async_playwright() as playwright, simulated_server(bot) as server:
            preview = Page(
                bot,
                server,
                locale=discord_locale(languages()[locale]),
                presentation_time=datetime.fromtimestamp(0, UTC),
            ).preview
            async with preview:
                chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
                browser = await playwright.chromium.launch(executable_path=chromium, args=_OFFLINE)
                # Taller than a phone, so that no message is cut off.
                tab = await browser.new_page(viewport={"width": WIDTH, "height": 2400})
                await tab.goto(preview.url)
                await tab.wait_for_function("() => window.simcordPreview?.ready")
                yield bot, server, preview, tab


def sheets(screens):
    """The screens under their captions, down the columns of sheets that a laptop can show whole."""
    columns, y = [[]], 0
    for key, screen in screens.items():
        height = screen.picture.height + _CAPTION + _GAP
        if y and y + height > _SHEET:
            columns.append([])
            y = 0
        columns[-1].append((key, screen, y))
        y += height
    for first in range(0, len(columns), _COLUMNS):
        image = Image.new("RGB", (_COLUMNS * (WIDTH + _GAP) + _GAP, _SHEET), "#111214")
        draw, font = ImageDraw.Draw(image), ImageFont.load_default(16)
        for at, column in enumerate(columns[first : first + _COLUMNS]):
            x = _GAP + at * (WIDTH + _GAP)
            for key, screen, y in column:
                draw.text((x, y + 6), f"{key} · {screen.height:.0f} px", "#f0b232", font)
                image.paste(screen.picture, (x, y + _CAPTION))
        yield image


def side_by_side(pictures):
    size = WIDTH * len(pictures), max(picture.height for picture in pictures) + 2 * _GAP
    image = Image.new("RGB", size, pictures[0].getpixel((WIDTH - 1, 1)))
    for at, picture in enumerate(pictures):
        image.paste(picture, (at * WIDTH, _GAP))
    return image


async def main(arguments):
    """Language codes choose the sheets, and any other argument the captions that contain it."""
    codes = [each for each in arguments if each in languages()]
    parts = [each for each in arguments if each not in codes]
    strategies = StrategyCache(ROOT / ".pytest_cache" / "d" / "strategies")
    strategy, *others = [await strategies.get(VARIANTS[key]) for key in ON_THE_SHEET]
    contest = await strategies.get_contest(strategy.variant)

    def chosen(t, emojis):
        posts = every_kind(t, strategy, emojis, name="Player")
        posts |= {f"usual {key}": each for key, each in showcase.posts(t, contest, emojis).items()}
        for other in others:
            drawn = every_kind(t, other, emojis, name="Player")
            posts |= {f"{other.variant.id}: {key}": drawn[key] for key in OF_OTHER_CARDS}
        keys = [key for key in posts if not parts or any(part in key for part in parts)]
        return {key: posts[key] for key in keys}

    for code in codes or languages():
        screens = await render(partial(chosen, languages()[code]), locale=code)
        if not screens:
            return f"No caption contains {' or '.join(parts)}."
        folder = ROOT / "screens" / code
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        for number, sheet in enumerate(sheets(screens), start=1):
            sheet.save(folder / f"{number:02}.png")
        print(f"screens/{code}/: {len(screens)} screens")
        if code == "en" and not parts:
            for name, keys in IN_THE_MANUAL.items():
                picture = side_by_side([screens[key].picture for key in keys])
                small = picture.quantize(dither=Image.Dither.NONE)
                small.save(ROOT / "docs" / "pictures" / f"{name}.png", optimize=True)
    return None


if __name__ == "__main__":
    sys.exit(asyncio.run(main(sys.argv[1:])))
