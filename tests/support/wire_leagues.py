"""Leagues on the stand-in, for the tests and, at full size, a benchmark."""

import asyncio
import time
from datetime import datetime
from typing import NamedTuple

from tests.support import payloads
from tests.support.sim_harness import controls
from tests.support.wire_harness import Table, answer_to, until

KINDS = {
    "announcement": "📣",
    "night": "🎉 **League night**",
    "ping": "🎉 League night has begun",
    "podium": "### 🏆",
    "table": "🏆 **League**",
    "crown": "### 👑",
}
"""How each of a league's messages begins."""
_INTEGER, _TEXT, _ROLE = 4, 3, 8
_FRIDAY = "2027-03-05T20:30+00:00"


def kind_of(content):
    return next((kind for kind, start in KINDS.items() if content.startswith(start)), content)


def set_calendar(discord, when, before=0):
    discord.ahead = datetime.fromisoformat(when).timestamp() - before - time.time()


def add_servers(discord, count):
    """Before the bot starts. Gives their channels."""
    discord.member_permissions = payloads.MANAGE_SERVER
    discord.servers = {10**6 + number: payloads.GUILD + 10 + number for number in range(count)}
    servers = discord.servers.items()
    discord.gateway.guilds += [payloads.guild_for_a_league(each, at) for at, each in servers]
    return list(discord.servers)


async def manage(discord, channel_id, command, **options):
    """One of the managers' own commands, by the server's owner."""
    roles = {str(options[name]) for name in ("role", "ping") if name in options}
    given = [
        {"name": name, "type": _ROLE, "value": str(value)}
        if name in ("role", "ping")
        else {"name": name, "type": _INTEGER if isinstance(value, int) else _TEXT, "value": value}
        for name, value in options.items()
    ]
    resolved = {"roles": {each: payloads.role(int(each)) for each in roles}}
    data = {"id": "1", "name": command, "type": 1, "options": given, "resolved": resolved}
    return await answer_to(await discord.interact(payloads.OWNER, channel_id, data))


class Rush(NamedTuple):
    waits: dict
    """By kind of message, the seconds after the announcement's or the night's hour of each."""
    clicks: list


async def start_leagues(discord, channels, minutes):
    plan = {"day": "friday", "time": "20:30", "ping": payloads.PLAYERS, "minutes": minutes}
    for at in range(0, len(channels), 10):
        some = channels[at : at + 10]
        await asyncio.gather(*(manage(discord, each, "yahtzee-league", **plan) for each in some))


async def nights_in_one_minute(wire, channels, minutes, tables, last):
    """Each night pings a role, and one person there plays a row as soon as it opens.

    Meanwhile the tables of another server click once a second. It ends when every server has
    the `last` kind of message.
    """
    discord, clicks = wire.discord, []
    await start_leagues(discord, channels, minutes)
    others = [await wire.table() for _ in range(tables)]

    def sent(kind):
        return [each for each in discord.posted if each.content.startswith(KINDS[kind])]

    async def hold(table):
        while True:
            clicks.append(await table.send("hold"))
            await asyncio.sleep(1)

    async def play(night):
        table, player = Table(wire, night.channel_id), night.channel_id + 10**6
        clicks.append(click := await table.send("play", by=player, seen=discord.messages[night.id]))
        if (board := await answer_to(click)) and controls(board, "score"):
            clicks.append(await table.send("score", by=player, seen=board))

    async def all_of(kind):
        async with asyncio.timeout(60 * minutes + len(channels)):
            while len(sent(kind)) < len(channels):
                await asyncio.sleep(0.2)

    async def reach(before):
        """The answers to the clicks bring the bot the new date."""
        set_calendar(discord, _FRIDAY, before + 3)
        await until(lambda: discord.now() >= hour - before)

    hour = datetime.fromisoformat(_FRIDAY).timestamp()
    async with asyncio.TaskGroup() as group:
        holding = [group.create_task(hold(table)) for table in others]
        await reach(3600)
        await all_of("announcement")
        await reach(0)
        seen = 0
        while seen < len(channels):
            for night in sent("night")[seen:]:
                group.create_task(play(night))
                seen += 1
            await asyncio.sleep(0.1)
        await all_of(last)
        for task in holding:
            task.cancel()
    await asyncio.gather(*map(answer_to, clicks))
    since = {"announcement": hour - 3600}
    waits = {kind: [each.at - since.get(kind, hour) for each in sent(kind)] for kind in KINDS}
    return Rush(waits, clicks)
