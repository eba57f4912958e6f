"""A league and a cup on the wire, with kills. The `nights` benchmark runs the rush at full size."""

import asyncio
import signal
from collections import Counter
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from tests.support import payloads
from tests.support.crowds import Guest
from tests.support.sim_harness import controls
from tests.support.stand_in import SLOW_UPLOAD, Fault
from tests.support.wire_harness import SOAK, Table, until
from tests.support.wire_leagues import (
    add_servers,
    kind_of,
    manage,
    nights_in_one_minute,
    set_calendar,
)

BOT = "tests.support.time_lapse"
BERLIN = ZoneInfo("Europe/Berlin")
A_NIGHT = ["announcement", "night", "ping", "podium", "table"]


class Killer:
    """While it is armed, each send and each change of a role costs the bot its life once.

    Discord carries the call out, and the bot never hears so.
    """

    def __init__(self, wire):
        self.wire, self.armed, self.kills, self._spared = wire, False, 0, 0
        wire.discord.fault = self._hold_back_the_reply

    def _hold_back_the_reply(self, request):
        sends = request.method == "POST" and "channel" in request.match_info
        return Fault(after=0.3 * (self.armed and (sends or "role" in request.match_info)))

    async def until(self, condition):
        """Keep the bot up until the condition holds, and it has noted all that it did."""
        wire = self.wire
        waiting = "SELECT 1 FROM jobs WHERE NOT due_at AND kind != 'judge'"
        async with asyncio.timeout(120):
            while True:
                done = len(wire.discord.posted) + len(wire.discord.role_changes)
                if self.armed and done > self._spared:
                    await wire.stop(signal.SIGKILL)
                    self.kills += 1
                    self._spared = len(wire.discord.posted) + len(wire.discord.role_changes)
                    await wire.start(module=BOT)
                elif condition() and not wire.sql(waiting):
                    self._spared = done
                    return
                await asyncio.sleep(0.005)


async def fill_card(table, message, user_id):
    board = await table.click("play", by=user_id, seen=message)
    while controls(board, "score"):
        board = await table.click("score", by=user_id, seen=board)


async def test_two_months_of_a_league_bring_each_message_and_role_change_once(wire):
    discord, killer = wire.discord, Killer(wire)
    (channel_id,) = add_servers(discord, 1)
    table, expected, hours = Table(wire, channel_id), [], []
    set_calendar(discord, "2027-03-01T12:00+01:00")
    await wire.start(module=BOT)
    await manage(discord, channel_id, "yahtzee-settings", timezone="Europe/Berlin")
    roles = {"role": payloads.CHAMPION, "ping": payloads.PLAYERS}
    await manage(discord, channel_id, "yahtzee-league", day="friday", time="20:30", **roles)

    async def brings(*kinds):
        expected.extend(kinds)
        await killer.until(lambda: len(discord.posted) >= len(expected))
        return discord.posted[-len(kinds)]

    async def night(day, people, *, missed=False):
        hour = datetime(day.year, day.month, day.day, 20, 30, tzinfo=BERLIN)
        set_calendar(discord, hour.isoformat(), before=3600)
        announcement = await brings("announcement")
        await table.click("remind", by=people[0], seen=discord.messages[announcement.id])
        if missed:
            await wire.stop(signal.SIGKILL)
            set_calendar(discord, hour.isoformat(), before=-23 * 3600)
            await wire.start(module=BOT)
            await killer.until(lambda: "is off" in discord.messages[announcement.id]["content"])
            return
        set_calendar(discord, hour.isoformat(), before=2)
        opened = await brings("night", "ping")
        hours.append(opened.at - hour.timestamp())
        await asyncio.gather(*(fill_card(table, discord.messages[opened.id], p) for p in people))
        await brings("podium", "table")

    for week in range(9):  # summer time begins after the fourth
        day, killer.armed = date(2027, 3, 5) + timedelta(weeks=week), SOAK or week in (0, 4)
        await night(day, (11, 12, 13) if day.month == 3 else (14, 15, 16), missed=week == 6)
        if week in (3, 8):
            killer.armed = True
            set_calendar(discord, f"2027-0{day.month + 1}-01T00:00+02:00", before=2)
            await brings("crown")

    months = wire.sql("SELECT first_day, user_id FROM league_points WHERE place = 1 ORDER BY 1, 2")
    march, april = ([who for day, who in months if day[6] == month] for month in "34")
    changes = [("give", march), ("take", march), ("give", april)]
    assert [kind_of(each.content) for each in discord.posted] == expected
    assert discord.role_changes == [(change, who) for change, people in changes for who in people]
    assert Counter(discord.pings) == {payloads.PLAYERS: 8, 11: 4, 14: 4}
    assert all(0 <= late < 30 for late in hours)
    left = [kind_of(each["content"]) for each in discord.messages.values() if not each["flags"]]
    assert Counter(left).keys() == {
        "ping",
        "podium",
        "table",
        "crown",
        "The league night of 16 April is off.",
    }
    assert (killer.kills >= 12, discord.errors.keys() - {SLOW_UPLOAD, 10008}) == (True, set())


async def test_a_cup_of_64_survives_a_kill_in_each_round_and_at_each_ping(wire):
    discord, killer, table = wire.discord, Killer(wire), Table(wire, 1)
    await wire.start(module=BOT)
    cup_id = int((await table.slash("party", format="cup", variant="yacht", minutes=30))["id"])
    left, pings = list(range(1000, 1064)), []
    for user_id in left:
        await table.click("enter", by=user_id, seen=discord.messages[cup_id])
    await killer.until(lambda: "**64** of 64" in discord.messages[cup_id]["content"])
    killer.armed = True
    await table.click("kickoff", by=table.players[0], seen=discord.messages[cup_id])
    for number in range(1, 7):
        pings.extend(left)
        await killer.until(lambda: len(discord.pings) >= len(pings))
        await until(lambda: controls(discord.messages[cup_id], "play"))
        guests = [Guest(table, cup_id, user_id, pause=len(left) / 100) for user_id in left]
        await play_with_a_kill(wire, guests)
        cards = wire.sql(
            """SELECT host_id, max(total * 1000000 + upper_total * 100 - seed)
            FROM games JOIN party_games USING (event_id) JOIN cup_entries ON user_id = host_id
            WHERE number = ? GROUP BY salt ORDER BY host_id""",
            number,
        )
        assert len(cards) == len(left) / 2
        left = [user_id for user_id, *_ in cards]
    await killer.until(lambda: cup_id not in discord.messages)
    assert wire.sql("SELECT count(*), min(rounds) FROM games") == [(126, 12)]
    assert (discord.pings, wire.sql("SELECT user_id FROM titles")) == (pings, [tuple(left)])
    assert [each.content.count("wins the cup") for each in discord.posted] == [0] * 7 + [1]
    assert (killer.kills, discord.errors.keys() - {SLOW_UPLOAD, 10008}) == (7, set())


async def play_with_a_kill(wire, guests):
    playing = [asyncio.create_task(guest.play()) for guest in guests]
    await until(lambda: sum(len(guest.confirmed) for guest in guests) >= 4 * len(guests), 120)
    for task in playing:
        task.cancel()
    await wire.stop(signal.SIGKILL)
    for end in await asyncio.gather(*playing, return_exceptions=True):
        assert not isinstance(end, Exception), end
    stored = set(wire.sql("SELECT row, game_id FROM entries"))
    assert not any(guest.confirmed.items() - stored for guest in guests)
    await wire.start(module=BOT)
    await asyncio.gather(*(guest.play() for guest in guests))


async def test_nights_that_begin_together_keep_within_the_rate_limit(wire):
    channels = add_servers(wire.discord, 80)
    set_calendar(wire.discord, "2027-03-05T12:00+00:00")
    await wire.start(module=BOT)
    rush = await nights_in_one_minute(wire, channels, minutes=10, tables=1, last="ping")
    assert [len(rush.waits[kind]) for kind in A_NIGHT] == [80, 80, 80, 0, 0]
    assert (wire.discord.errors[429], all(click.latency for click in rush.clicks)) == (0, True)
