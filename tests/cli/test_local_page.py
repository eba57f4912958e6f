"""What the local table adds to simcord's page, in Chromium on a phone."""

import asyncio
import os
import re
import shutil
import time
from contextlib import asynccontextmanager
from dataclasses import replace

import discord
import pytest
from playwright.async_api import async_playwright, expect

from bot.cli.demo.simulator import Page, simulated_server
from bot.rules.dice import Luck
from tests.support.sim_harness import controls, sim_bot

pytestmark = pytest.mark.browser
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
UNWANTED = re.compile("^https:|/fonts/(?!noto-sans-latin-v)")
"""Whatever is not on this machine, and 30 MB of fonts that would slow every test."""
STRAIGHT = (1, 2, 3, 4, 5)


class Table:
    """The simulated server, and a phone that looks at it once `open` has been called."""

    def __init__(self, bot, server, page, tab):
        self.bot, self.server, self.page, self.tab = bot, server, page, tab
        self.red, self.blue = server.players[:2]
        self.channel = bot.get_channel(server.channel.id)
        self.viewer = tab.locator("#viewer-picker option:checked")

    async def slash(self, person, command):
        async with self.page._busy:
            return (await person.slash(self.server.channel, f"yahtzee {command}")).response

    async def press(self, person, action, on):
        async with self.page._busy:
            return await person.click(on, custom_id=controls(on, action)[0]["custom_id"])

    async def begin(self):
        """A game of Red and Blue, with Red on turn."""
        lobby = await self.slash(self.red, "start")
        await self.press(self.blue, "join", lobby)
        await self.press(self.red, "begin", lobby)

    async def game(self):
        return (await self.bot.tables.in_channel(self.channel.id)).game

    async def post(self, *items):
        """A message with controls that the bot ignores. The list gets their interactions' data."""
        view, heard = discord.ui.View(timeout=None), []

        async def hear(interaction):
            heard.append(interaction.data)
            await interaction.response.defer()

        for item in items:
            item.callback = hear
            view.add_item(item)
        return await self.channel.send("Controls", view=view), heard

    async def open(self):
        await self.tab.goto(self.page.preview.url)
        await self.settled()

    async def settled(self):
        await self.tab.wait_for_function("() => window.simcordPreview?.ready", polling=50)

    def control(self, custom_id):
        return self.tab.locator(f'[data-custom-id^="{custom_id}"]')

    def message(self, message_id):
        return self.tab.locator(f'.channel-message[data-message-id="{message_id}"]')

    async def pick(self, custom_id, value):
        await self.control(custom_id).tap()
        await self.control(custom_id).locator(f'[data-value="{value}"]').tap()
        await self.settled()

    @asynccontextmanager
    async def slow(self):
        """No action is answered before this block ends."""
        async with self.page._busy:
            yield

    @asynccontextmanager
    async def behind(self):
        """The phone hears of no change until it has sent an action."""
        await self.tab.route("**/api/state", lambda route: route.abort())
        async with self.tab.expect_request("**/api/action"):
            yield
        await self.tab.unroute("**/api/state")

    async def edit(self, message_id, **fields):
        """The page has the edit at once, and the phone gets it when it next asks."""
        async with self.page._busy:
            await self.channel.get_partial_message(message_id).edit(**fields)
            await self.page._catch_up()


async def until(condition):
    async with asyncio.timeout(10):
        while not condition():
            await asyncio.sleep(0.05)


@pytest.fixture
def double_click_ms():
    return 0


@pytest.fixture
async def table(simcord_bot, monkeypatch, double_click_ms):
    monkeypatch.setattr(Luck, "order", lambda _, seats: list(range(seats)))
    monkeypatch.setattr(Luck, "faces", lambda *_: STRAIGHT)
    settings = replace(simcord_bot.settings, double_click_ms=double_click_ms)
    bot = sim_bot(settings, simcord_bot.strategies)
    async with async_playwright() as playwright, simulated_server(bot) as server:
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = await playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        tab, errors, page = await browser.new_page(**PHONE), [], Page(bot, server)
        tab.on("pageerror", lambda error: errors.append(error.stack))
        await tab.context.route(UNWANTED, lambda route: route.abort())
        tab.set_default_timeout(15_000)
        expect.set_options(timeout=10_000)
        async with page.preview:
            pacing = asyncio.create_task(page.keep_time())
            yield Table(bot, server, page, tab)
            await browser.close()
            async with page._busy:
                pacing.cancel()
    assert not errors


async def test_the_page_follows_the_player_on_turn_whatever_the_board_says(table):
    await table.begin()
    board = (await table.bot.tables.in_channel(table.channel.id)).board_id
    await table.open()
    await table.pick("yz:score:", "chance")
    await expect(table.viewer).to_have_text("Blue")
    await table.edit(board, content="No names")
    await table.tab.reload()
    await expect(table.message(board)).to_contain_text("No names")
    await expect(table.viewer).to_have_text("Blue")


@pytest.mark.parametrize("double_click_ms", [2000])
async def test_a_double_tap_on_a_row_leaves_the_next_players_roll_alone(table):
    await table.begin()
    await asyncio.gather(table.open(), asyncio.sleep(2.2))  # the bot guards a new turn's rows too
    await table.control("yz:row:").first.tap()
    await expect(table.viewer).to_have_text("Blue")
    async with table.tab.expect_response("**/api/action"):
        await table.control("yz:roll:").tap()
    assert (await table.game()).rolls == 1

    await asyncio.sleep(2)
    async with table.tab.expect_response("**/api/action"):
        await table.control("yz:roll:").tap()
    assert (await table.game()).rolls == 2


async def test_a_tap_that_waits_is_not_made_in_the_next_players_name(table):
    await table.begin()
    _, heard = await table.post(*(discord.ui.Button(label=name, custom_id=name) for name in "ab"))
    await table.open()
    async with table.slow():
        await table.control("yz:row:").first.tap()
        await table.control("a").tap(force=True)
    await expect(table.viewer).to_have_text("Blue")
    await table.control("b").tap()
    await until(lambda: heard)
    assert [data["custom_id"] for data in heard] == ["b"]


async def test_a_menu_resets_and_sends_the_same_pick_again(table):
    plain = discord.ui.Select(custom_id="plain", placeholder="Nothing yet")
    preset = discord.ui.Select(custom_id="preset")
    for menu in (plain, preset):
        menu.add_option(label="one", default=menu is preset)
        menu.add_option(label="two")
    _, heard = await table.post(plain, preset)
    await table.open()
    picks = [("plain", "two"), ("plain", "two"), ("preset", "one"), ("preset", "two")]
    for custom_id, value in picks:
        await table.pick(custom_id, value)
        shown = table.control(custom_id).locator(".select-value")
        await expect(shown).to_have_text("Nothing yet" if custom_id == "plain" else "one")
    assert [(data["custom_id"], *data["values"]) for data in heard] == picks


async def test_a_tap_just_after_the_standings_edit_counts(table):
    party = await table.slash(table.red, "party")
    await table.press(table.red, "play", party)
    await table.open()
    async with table.behind():
        await table.edit(party.id, content="Blue has joined")
        die = table.control("yz:hold:").first
        before = await die.get_attribute("data-custom-id")
        await die.tap()
    await expect(die).not_to_have_attribute("data-custom-id", before)


async def test_a_late_tap_goes_to_the_button_that_was_seen_and_not_to_its_place(table):
    first, second = (discord.ui.Button(label=name, custom_id=name) for name in ("first", "second"))
    message, heard = await table.post(first, second)
    await table.open()
    async with table.behind():
        await table.edit(message.id, view=first.view.remove_item(first).add_item(first))
        await table.control("first").tap()
    await until(lambda: heard)
    assert [data["custom_id"] for data in heard] == ["first"]


async def test_taps_during_a_slow_answer_count_in_order_and_a_double_counts_once(table):
    _, heard = await table.post(*(discord.ui.Button(label=name, custom_id=name) for name in "abc"))
    await table.open()
    async with table.slow():
        for name in "aabc":
            await table.control(name).tap(force=True)
    await until(lambda: len(heard) >= 3)
    assert [data["custom_id"] for data in heard] == ["a", "b", "c"]


async def test_an_edit_between_press_and_release_does_not_lose_the_click(table):
    message, heard = await table.post(discord.ui.Button(label="Play", custom_id="play"))
    await table.open()
    await table.control("play").hover()
    await table.tab.mouse.down()
    await table.edit(message.id, content="Edited")
    while "Edited" not in await (await table.tab.wait_for_event("response")).text():
        pass
    await asyncio.sleep(0.2)
    await table.tab.mouse.up()
    await until(lambda: heard)
    await expect(table.message(message.id)).to_contain_text("Edited")


async def test_the_page_fits_the_phone_though_the_bot_posts_while_it_loads(table):
    async def post_first(route):
        await table.slash(table.red, "start")
        await route.continue_()

    await table.tab.route("**/api/action", post_first, times=1)
    await table.open()
    await expect(table.tab.locator("#send-message")).to_be_in_viewport()


async def test_the_dice_keep_their_places_while_a_held_ones_picture_loads(table):
    await table.begin()
    await table.open()
    dice = table.control("yz:hold:")
    place, held = await dice.last.bounding_box(), asyncio.Queue()
    await table.tab.route("**/api/assets/*", lambda route: held.put_nowait(route.request))
    await dice.first.tap()
    await asyncio.wait_for(held.get(), 10)
    assert await dice.last.bounding_box() == place


async def test_nothing_covers_the_card(table):
    await table.begin()
    await table.open()
    covering = await table.tab.locator(".attachment-image").evaluate("""card => {
      const { left, top, right, bottom } = card.getBoundingClientRect(), found = new Set();
      for (let x = left + 10; x < right - 10; x += 5)
        for (let y = top + 10; y < bottom - 10; y += 5) found.add(document.elementFromPoint(x, y));
      return [...found].filter((each) => each !== card).map((each) => each.outerHTML);
    }""")
    assert covering == []


async def test_a_countdown_runs_and_a_date_stays(table):
    await table.open()
    soon = int(time.time()) + 50
    message = await table.channel.send(f"<t:{soon}:D>\n-# <t:{soon}:R>")
    date, countdown = (
        table.message(message.id).locator(".discord-timestamp").nth(n) for n in (0, 1)
    )
    day, left = await date.inner_text(), int(re.search(r"\d+", await countdown.inner_text())[0])
    await expect(countdown).to_have_text(re.compile(f"in ({left - 2}|{left - 3}) seconds"))
    assert await date.inner_text() == day


@pytest.mark.parametrize("between", [10, 55], ids=["on the page", "in older history"])
async def test_a_link_to_a_board_is_short_and_jumps_there(table, between):
    board = await table.channel.send("The board")
    for _ in range(between):
        await table.channel.send("Much\nmore\nchat\nbelow")
    notice = await table.channel.send(f"It is here: {board.jump_url}")
    await table.open()
    link = table.message(notice.id).get_by_role("link")
    await expect(link).to_have_text("#yahtzee › 💬")
    await expect(table.message(board.id)).not_to_be_in_viewport()
    await link.tap()
    await expect(table.message(board.id)).to_be_in_viewport(ratio=0.9)
    await table.settled()
    await expect(table.message(board.id)).to_be_in_viewport(ratio=0.9)
    assert table.tab.context.pages == [table.tab]


async def test_a_private_notice_is_dismissed_for_good(table):
    notice = await table.slash(table.red, "board")  # there is none
    public = await table.channel.send("For everybody")
    await table.open()
    await expect(table.message(public.id).get_by_role("button", name="Dismiss")).to_have_count(0)
    await table.message(notice.id).get_by_role("button", name="Dismiss").tap()
    await expect(table.message(notice.id)).to_be_hidden()
    await table.tab.reload()
    await expect(table.message(public.id)).to_be_visible()
    await expect(table.message(notice.id)).to_be_hidden()


async def test_a_mentioned_command_is_started_by_a_tap(table):
    (command,) = (each for each in await table.bot.tree.fetch_commands() if each.name == "yahtzee")
    message = await table.channel.send(f"Play with </yahtzee start:{command.id}>.")
    await table.open()
    await table.message(message.id).get_by_role("button", name="/yahtzee start").tap()
    await expect(table.tab.locator(".command-chip")).to_contain_text("yahtzee start")
    await table.tab.locator("#send-message").tap()
    await expect(table.control("yz:join:")).to_be_visible()


async def test_a_menu_that_is_opened_while_the_new_card_loads_stays_open_in_its_place(table):
    await table.press(table.red, "play", await table.slash(table.red, "party"))
    await table.open()
    menu, loading = table.control("yz:score"), asyncio.Event()

    async def late(route):
        await loading.wait()
        await route.continue_()

    await table.tab.route("**/api/assets/**", late)
    before = await table.tab.locator(".attachment-image").bounding_box()
    await table.control("yz:row").tap()
    await expect(table.tab.locator("#channel-timeline")).to_contain_text("Round 2 ")
    await menu.tap()
    meanwhile = await table.tab.locator(".attachment-image").bounding_box()
    loading.set()
    await table.settled()
    assert meanwhile["height"] == pytest.approx(before["height"], abs=1)
    await expect(menu.locator('[data-value="ones"]')).to_be_visible()


async def test_a_new_board_is_in_view_below_the_next_players_private_messages(table):
    async with table.page._busy:
        lobby = (
            await table.blue.slash(table.server.channel, "yahtzee start", pace="relaxed")
        ).response
    await table.press(table.red, "join", lobby)
    await table.press(table.blue, "options", lobby)
    await table.press(table.blue, "begin", lobby)
    await until(lambda: table.page._on_turn is table.blue)
    await table.open()
    for name in ("Red", "Blue"):
        await table.control("yz:row").tap()
        await expect(table.viewer).to_have_text(name)
        await table.settled()
        await asyncio.sleep(0.5)
        await expect(table.control("yz:score")).to_be_in_viewport(ratio=0.95, timeout=1000)


async def test_the_manager_can_open_a_league_night_at_once_and_play_it(table):
    now, champion = table.server.env.now(), table.red.guild.roles["Champion"]
    plan = {"day": f"{now:%A}".lower(), "time": f"{now:%H:%M}", "role": champion}
    async with table.slow():
        answer = await table.red.slash(table.server.channel, "yahtzee-league", **plan)
    assert ("role: " in answer.response.content, "⚠️" in answer.response.content) == (True, False)
    await table.open()
    await table.control("yz:play:").tap()
    await expect(table.tab.locator("small", has_text="League night · Round 1")).to_be_visible()
