"""A name is shown as its owner has it now, in any script, and moves nothing around it."""

import re

from bot.locales import language
from bot.locales.names import row_name
from bot.rules import VARIANTS
from tests.support.sim_harness import alt_text, options


async def test_a_name_that_reads_from_the_right_is_isolated_wherever_it_stands(sim):
    person = sim.member("dana", nick="דנה")
    await sim.play(on=await sim.begin(person, sim.blue))
    await sim.press(person, "review")
    for command in ("leaderboard", "stats"):
        await sim.slash(person, command)
    neighbours = re.findall(r"(.{6})דנה(.{6})", str(sim.sent()))
    assert (len(neighbours) > 40, set(neighbours)) == (True, {(r"\u2068", r"\u2069")})


async def test_a_new_name_replaces_the_old_one_also_in_games_that_began_before(sim):
    await sim.play(on=await sim.begin(sim.red))
    older = await sim.begin(sim.red, sim.blue)
    sim.backend.guilds[sim.guild.id].members[sim.red.id].nick = sim.nicks[sim.red.id] = "Rose"
    assert "Rose · " in (await sim.slash(sim.red, "leaderboard")).response.content
    assert "**Rose** rolled" in older.content
    await sim.leave(sim.blue)
    stats = await sim.details(sim.red)
    past = (await sim.pick(sim.red, "game", min(options(stats, "game")), on=stats)).response
    ranking = (await sim.slash(sim.blue, "leaderboard")).response
    assert [
        ("Rose" in each, "Red" in each) for each in (older.content, alt_text(past), ranking.content)
    ] == [(True, False)] * 3


async def test_a_mention_is_only_ever_a_ping(sim):
    await sim.begin(sim.red, sim.blue)
    await sim.wait(100)
    mentioning = [each for each in sim.sent() if "<@" in each["content"]]
    assert [each["allowed_mentions"]["users"] for each in mentioning] == [[sim.red.id]]


def test_five_alike_are_a_yams_in_french_yams():
    names = [row_name(language(code), VARIANTS["yams"], "yahtzee") for code in ("fr", "de", "en")]
    assert names == ["Yams", "Yahtzee", "Yahtzee"]


async def test_a_new_name_does_not_put_off_a_forfeit(sim):
    await sim.begin(sim.red, sim.blue)
    await sim.wait(3400)
    sim.backend.guilds[sim.guild.id].members[sim.red.id].nick = sim.nicks[sim.red.id] = "Rose"
    await sim.slash(sim.red, "help")
    await sim.wait(300)
    assert "Blue wins" in sim.board.content
