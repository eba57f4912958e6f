"""The champion's role, and the role that a night pings."""

import discord
import pytest

from tests.support.seasons import erase, league, night, start, stop, strike, told, until
from tests.support.sim_harness import notice, said


@pytest.fixture
def boss(sim):
    return sim.member("Chief", manage_guild=True, manage_roles=True)


@pytest.fixture
def prize(sim, boss):
    """A role that is made later comes lower."""
    return sim.guild.create_role("Champion")


def holders(sim, role):
    members = sim.backend.get_guild(sim.guild.id).members
    return [
        each.name
        for each in sim.people
        if each.id in members and role.id in members[each.id].role_ids
    ]


def role_calls(sim):
    return [call.method for call in sim.env.http_requests if "/roles/" in call.path]


async def edit(sim, role_id, **changes):
    sim.backend.edit_role(sim.guild.id, role_id, changes)
    await sim.env.settle()


async def let_the_bot_manage_roles(sim, *, allowed):
    own = sim.bot.get_guild(sim.guild.id).me.top_role
    granted = discord.Permissions(own.permissions.value)
    granted.update(manage_roles=allowed)
    await edit(sim, own.id, permissions=granted.value)


async def last_night(sim, boss, prize):
    """Of January. Red wins it."""
    await sim.wait(28 * 86400)
    plan = await start(sim, boss, role=prize)
    await night(sim, "01-30", {sim.red: 6, sim.blue: 5})
    return plan


async def test_the_role_passes_from_champion_to_champion_and_goes_with_the_league(sim, boss, prize):
    sim.backend.add_member_role(sim.guild.id, sim.green.id, prize.id)
    plan = await last_night(sim, boss, prize)
    assert holders(sim, prize) == ["Green"]
    await until(sim, "02-01 00:00")
    await night(sim, "02-06", {sim.red: 5, sim.blue: 6})
    assert holders(sim, prize) == ["Red", "Green"]
    await until(sim, "03-01 00:00")
    assert (holders(sim, prize), role_calls(sim)) == (["Blue", "Green"], ["PUT", "DELETE", "PUT"])
    await stop(sim, boss, plan)
    assert holders(sim, prize) == ["Green"]  # who had it from somebody else


async def test_a_strike_passes_the_role_on_and_a_deletion_takes_it_back(sim, boss, prize):
    await last_night(sim, boss, prize)
    await until(sim, "02-01 00:00")
    await strike(sim, sim.red, "01-30")
    assert holders(sim, prize) == ["Blue"]
    await erase(sim, sim.blue)
    assert (holders(sim, prize), sim.sql("SELECT * FROM role_holders")) == ([], [])


async def test_a_deletion_keeps_no_id_for_a_role_that_cannot_be_taken_back(sim, boss, prize):
    await last_night(sim, boss, prize)
    await until(sim, "02-01 00:00")
    await let_the_bot_manage_roles(sim, allowed=False)
    await erase(sim, sim.red)
    assert sim.sql("SELECT * FROM role_holders") == []


async def test_without_manage_roles_all_else_goes_on_and_the_role_follows_later(sim, boss, prize):
    await let_the_bot_manage_roles(sim, allowed=False)
    assert "I need Manage Roles. In Server Settings" in said(await last_night(sim, boss, prize))
    await until(sim, "02-01 00:00")
    assert (len(told(sim, "👑")), role_calls(sim)) == (1, [])
    assert sim.sql("SELECT role_fault FROM leagues") == [("no_permission",)]
    await let_the_bot_manage_roles(sim, allowed=True)
    await sim.wait(3610)
    assert (holders(sim, prize), "⚠️" in notice(await league(sim))) == (["Red"], False)


async def test_the_plan_says_when_a_role_cannot_be_taken_back(sim, boss, prize):
    plan = await last_night(sim, boss, prize)
    await until(sim, "02-01 00:00")
    await let_the_bot_manage_roles(sim, allowed=False)
    await sim.press(boss, "norole", on=plan)
    assert "cannot take a role back" in said(plan)
    await let_the_bot_manage_roles(sim, allowed=True)
    assert ("⚠️" in notice(await league(sim)), holders(sim, prize)) == (False, [])


async def test_the_role_waits_for_a_server_that_has_not_arrived_yet(sim, boss, prize, monkeypatch):
    await last_night(sim, boss, prize)
    await until(sim, "01-31 23:59")
    with monkeypatch.context() as starting:
        starting.setattr(sim.bot, "get_guild", lambda _: None)
        starting.setattr(sim.bot, "is_ready", lambda: False)
        await sim.wait(60)
    await sim.wait(60)
    assert holders(sim, prize) == ["Red"]


async def test_a_role_that_has_gained_a_permission_is_not_given(sim, boss, prize):
    await last_night(sim, boss, prize)
    await edit(sim, prize.id, permissions=discord.Permissions(ban_members=True).value)
    await until(sim, "02-01 00:00")
    assert (role_calls(sim), "now allows more" in notice(await league(sim))) == ([], True)


async def test_a_champion_who_has_left_is_reported_in_the_plan(sim, boss, prize):
    await last_night(sim, boss, prize)
    sim.guild.remove_member(sim.red)
    await until(sim, "02-02 00:00")
    assert (role_calls(sim), "has left the server" in notice(await league(sim))) == (["PUT"], True)


async def test_the_roles_that_are_refused_and_why(sim, boss, prize):
    lounge = sim.guild.create_role("Lounge")
    hidden, shown = (discord.PermissionOverwrite(view_channel=each) for each in (False, True))
    sim.guild.create_text_channel(
        "lounge", overwrites={sim.guild.default_role: hidden, lounge: shown}
    )
    mighty = sim.guild.create_role("Mighty", permissions=discord.Permissions(kick_members=True))
    junior = sim.member("Junior", manage_guild=True, manage_roles=True)
    refused = [
        (boss, {"role": mighty}, "permissions beyond"),
        (boss, {"role": lounge}, "permissions beyond"),
        (boss, {"role": sim.guild.create_role("App", managed=True)}, "manages that role"),
        (boss, {"role": sim.guild.default_role}, "manages that role"),
        (sim.manager, {"role": prize}, "could not give"),
        (junior, {"role": prize}, "could not give"),
    ]
    for caller, options, reason in refused:
        assert reason in said(await start(sim, caller, **options))
    assert sim.sql("SELECT * FROM leagues") == []


async def test_only_somebody_who_could_ping_a_role_can_have_it_pinged(sim, prize):
    everybody = sim.bot.get_guild(sim.guild.id).default_role
    usual = discord.Permissions(everybody.permissions.value)
    usual.update(mention_everyone=False)
    await edit(sim, everybody.id, permissions=usual.value)
    for role in (prize, sim.guild.default_role):
        assert "could not ping" in said(await start(sim, ping=role))
    plan = await start(
        sim, sim.member("Crier", manage_guild=True, mention_everyone=True), ping=prize
    )
    assert "could not ping" in notice(await league(sim, time="0:00"))
    await sim.press(sim.people[-1], "noping", on=plan)
    await until(sim, "01-02 20:00")
    assert (sim.pings(), prize.mention in said(plan)) == ([], False)
