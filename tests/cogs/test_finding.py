"""The ways to a game: the home screen, the help, commands in a text, and a person's menu."""

import re

import discord
import pytest

from bot.chat.views import help_pages
from tests.support.sim_harness import actions, alt_text, controls, notice


async def test_home_links_to_each_game_and_hides_what_one_cannot_see(sim):
    one, two, three, four = (sim.guild.create_text_channel(name) for name in "abcd")
    hidden = sim.guild.create_text_channel(
        "e", overwrites={sim.red: discord.PermissionOverwrite(view_channel=False)}
    )
    mine = await sim.begin(sim.red, sim.blue, channel=one)
    invited = (await sim.slash(sim.green, "start", two, opponent=sim.red)).response
    theirs = await sim.begin(sim.blue, sim.red, channel=three)
    free = (await sim.slash(sim.green, "start", four)).response
    await sim.slash(sim.green, "start", hidden)
    await sim.slash(sim.red, "solo", variant="yams")
    listed = (await sim.slash(sim.red, "games")).response
    *lines, _ = (line.split(" · ") for line in listed.content.splitlines())
    assert [(line[0], int(line[-1].rpartition("/")[2])) for line in lines] == [
        ("**Your turn** against Blue", mine.id),
        ("**Your turn** against Green", invited.id),
        ("Free seat with Green", free.id),
        ("Waiting for Blue", theirs.id),
    ]
    assert (listed.ephemeral, str(hidden.id) in listed.content) == (True, False)
    assert "Round 1 of 14" in notice(await sim.press(sim.red, "resume", on=listed))
    await sim.play(on=(await sim.press(sim.red, "daily", on=listed)).response)
    assert "daily game is done\n🔥 Streak: 1 day" in notice(await sim.slash(sim.red, "games"))


async def home(sim, person):
    return (await sim.slash(person, "games")).response


def blue(message):
    buttons = (each for row in message.components for each in row["components"])
    return [each["label"] for each in buttons if each.get("style") == 1]


@pytest.mark.parametrize(
    ("action", "shown", "private"),
    [
        ("table", "Red is looking for players", False),
        ("party", "the same dice", False),
        ("daily", "to beat", True),
        ("solo", "Round 1 of 13", True),
        ("me", "**Red** · Yahtzee", True),
        ("puzzles", "Puzzle 1 of 5", True),
    ],
)
async def test_home_begins_anything_in_one_tap(sim, action, shown, private):
    answer = (await sim.press(sim.red, action, on=await home(sim, sim.red))).response
    assert (shown in answer.content, answer.ephemeral) == (True, private)


async def test_home_has_a_computer_of_any_level(sim):
    board = (await sim.pick(sim.red, "versus", "medium", on=await home(sim, sim.red))).response
    assert "Red, Medium" in alt_text(board)


async def test_homes_blue_button_is_what_waits_and_continue_brings_the_board_down(sim):
    assert blue(await home(sim, sim.red)) == ["Daily"]
    await sim.play(on=(await sim.slash(sim.red, "daily")).response)
    assert blue(await home(sim, sim.red)) == ["New table"]
    old = await sim.begin(sim.red, sim.blue)
    assert "resume" not in actions(await home(sim, sim.blue))
    screen = await home(sim, sim.red)
    assert blue(screen) == ["Continue"]
    await sim.press(sim.red, "resume", on=screen)
    assert [each.id > old.id for each in sim.messages()] == [True]
    elsewhere = (await sim.slash(sim.red, "help", sim.guild.create_text_channel("b"))).response
    resume = controls(screen, "resume")[0]["custom_id"]
    assert "no table in this channel" in notice(
        await sim.click(sim.red, sim.snapshot(elsewhere), resume)
    )


@pytest.mark.parametrize("key", help_pages.PAGES)
async def test_every_help_page_leads_to_a_game(sim, key):
    page = (await sim.slash(sim.red, "help")).response
    await sim.pick(sim.red, "help", key, on=page)
    await sim.press(sim.red, actions(page)[0], on=page)
    ((variant,),) = sim.sql("SELECT variant FROM games")
    assert variant == (key if "Rules" in page.content else "yahtzee")


@pytest.mark.parametrize("locale", ["en-US", "de", "fr"])
async def test_commands_in_a_text_can_be_tapped_also_after_a_start_with_no_sync(sim, locale):
    sim.locales[sim.red.id] = locale
    await sim.restart()
    group = next(each.id for each in await sim.bot.tree.fetch_commands() if each.name == "yahtzee")
    assert f"</yahtzee start:{group}>" in notice(await sim.slash(sim.red, "board"))
    page = (await sim.slash(sim.red, "help")).response
    for key in help_pages.PAGES:
        await sim.pick(sim.red, "help", key, on=page)
        assert "`/" not in page.content
    assert len(set(re.findall(r"</(yahtzee \w+):", str(sim.sent())))) == 11


async def test_a_name_that_looks_like_a_command_stays_text(sim):
    person = sim.member("joker", nick="`/yahtzee data`")
    assert "</" not in (await sim.slash(person, "start")).response.content


async def test_a_persons_menu_challenges_them_and_shows_their_statistics(sim):
    assert "**Blue**" in notice(await sim.red.context_menu(sim.channel, "Stats", sim.blue))
    assert "another person" in notice(await sim.red.context_menu(sim.channel, "Challenge", sim.red))
    invitation = (await sim.red.context_menu(sim.channel, "Challenge", sim.blue)).response
    await sim.press(sim.blue, "accept", on=invitation)
    assert ("Round 1" in invitation.content, sim.pings()) == (True, [sim.blue.id])
