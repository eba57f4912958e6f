"""The promise: whatever the bot owes a chat arrives once, wherever it is killed or refused."""

import random
import re

import pytest

from tests.support import seasons
from tests.support.saboteur import Blow
from tests.support.sim_harness import controls, options
from tests.support.wire_leagues import kind_of

HOUR, DAY = 3600, 86_400
WAIT_FOR_THEIR_TIME = ("judge", "close_day", "close_party_game", "run_league", "close_month")


class Run:
    """Every commit that queues a job is followed by a kill. Every distinct call outside an
    interaction takes all four blows, in a seeded order, before one gets through.

    An interaction is answered only once, so each run gives those another blow.
    """

    def __init__(self, sim, saboteur, for_answers):
        self.sim, self.saboteur, self.for_answers = sim, saboteur, for_answers
        self.pick, self.armed = random.Random(str(for_answers)), False
        self.to_come, self.kinds = {}, set()
        saboteur.at_call, saboteur.at_commit = self._blow, self._kill

    def _blow(self, method, path, body):
        if path.startswith("/interactions"):
            return self.for_answers if self.armed else None
        if not path.startswith(("/channels", "/webhooks", "/guilds")):
            return None
        call = (method, path, re.sub(r"<t:\d+:R>", "", body.get("content") or ""))
        blows = self.to_come.setdefault(call, self.pick.sample(list(Blow), len(Blow)))
        return blows.pop() if blows else None

    def _kill(self, jobs):
        self.kinds |= {job.kind for job in jobs}
        return not (self.armed and self.for_answers)  # or the answer would never get its blow

    async def do(self, action):
        """An interaction whose answer the chat is owed."""
        self.armed = True
        await action
        self.armed = False
        await self.until(lambda: True)

    async def unharmed(self, action):
        """A private step on the way."""
        self.saboteur.at_commit = lambda _: False
        result = await action
        self.saboteur.at_commit = self._kill
        return result

    async def until(self, condition):
        waiting = f"SELECT * FROM jobs WHERE kind NOT IN {WAIT_FOR_THEIR_TIME}"
        for _ in range(200):
            await self.saboteur.revive(down=self.pick.choice([0, 20]))
            await self.sim.wait(5)
            owed = any(each.owes for each in self.sim.bot.publisher._messages.values())
            if not (self.saboteur.dead or owed or self.sim.sql(waiting)) and condition():
                return
        raise AssertionError(self.sim.sql("SELECT * FROM jobs"))


def kind(content):
    for name, words in {
        "ping": "your turn",
        "result ping": "left the game",
        "podium": "### 🏆",
        "cheer": "Yahtzee!",
        "challenge": "challenges",
        "lobby": "is looking for players",
        "call": "is open!",
        "party": "the same dice",
        "day": "Daily game",
    }.items():
        if words in content:
            return " ".join([name, *re.findall(r"<@(\d+)>", content)])
    return content


@pytest.mark.slow
@pytest.mark.parametrize("for_answers", [None, *Blow])
async def test_each_message_arrives_exactly_once(sim, saboteur, for_answers):
    red, blue = sim.red, sim.blue
    await sim.manager.slash(sim.channel, "yahtzee-settings", channel=sim.channel)
    await sim.play(on=(await sim.slash(red, "daily")).response)
    sim.rig(lambda seat, round_, _: (6,) * 5 if (seat, round_) == (1, 1) else (1, 2, 3, 4, 6))
    run = Run(sim, saboteur, for_answers)

    def score(person):
        return sim.pick(person, "score", next(iter(options(sim.board))))

    await run.do(sim.slash(red, "start", pace="relaxed"))
    await run.do(sim.press(blue, "join"))
    await run.do(sim.press(red, "begin"))
    await run.do(score(red))
    await sim.wait(HOUR)  # so that the board is old, and would move anyway
    await run.do(sim.pick(blue, "score", "yahtzee"))
    assert [kind(each.content) for each in sim.messages()] == ["cheer", f"ping {red.id}"]
    question = (await sim.slash(red, "leave")).response
    await run.do(sim.press(red, "quit", on=question))
    await run.do(sim.press(blue, "rematch"))
    await run.do(sim.press(red, "decline"))

    await run.do(sim.slash(red, "party", games=2, minutes=5))
    party = sim.messages()[-1]
    for words in ("game 2 of 2", "wins!"):
        for person, turns in ((red, 3), (blue, 0)):
            for _ in range(2):  # the edit for a new member may kill the bot before it answers
                board = (await run.unharmed(sim.press(person, "play", on=party))).response
                await run.until(lambda: True)
            await run.unharmed(sim.play(turns, on=board))
            await run.until(lambda: True)
        await run.until(lambda words=words: words in sim.moved(party).content)

    await sim.wait(DAY - sim.env.now().timestamp() % DAY - 10)
    await run.until(lambda: "Daily game" in sim.messages()[-1].content)

    assert sorted(map(kind, saboteur.posted)) == sorted(
        [
            *("lobby", f"ping {red.id}", f"ping {blue.id}", "cheer", f"ping {red.id}"),
            *(f"result ping {blue.id}", f"challenge {red.id}"),
            *("party", f"call {red.id} {blue.id}", "podium", "day"),
        ]
    )
    cheer, result, challenge, call, podium, day = sim.messages()
    assert "Blue wins!" in result.content
    assert ("declined" in challenge.content, controls(podium, "endparty")) == (True, [])
    assert [kind(each.content).split()[0] for each in (cheer, call, day)] == [
        "cheer",
        "call",
        "day",
    ]
    assert set(saboteur.blows) == set(Blow)
    assert run.kinds >= {
        "show",
        "show_first",
        "replace",
        "delete",
        "ping",
        "cheer",
        "call_to_party",
        "post_day",
    }


@pytest.mark.slow
async def test_each_message_of_a_league_arrives_exactly_once(sim, saboteur):
    boss = sim.member("Chief", manage_guild=True, manage_roles=True)
    prize, players = (sim.guild.create_role(name, mentionable=True) for name in ("Prize", "All"))
    await sim.wait(28 * DAY)
    await seasons.start(sim, boss, role=prize, ping=players, minutes=15)
    run = Run(sim, saboteur, None)

    async def brings(when, count):
        await sim.wait(seasons.seconds_to(sim, when) - 10)
        await run.until(lambda: len(saboteur.posted) >= count)

    await brings("01-30 19:00", 1)
    await brings("01-30 20:00", 3)
    (night,) = seasons.told(sim, "🎉 **League night**")
    for _ in range(2):  # the edit for a new member may kill the bot before it answers
        board = (await run.unharmed(sim.press(sim.red, "play", on=night))).response
        await run.until(lambda: True)
    await run.unharmed(sim.play(1, on=board))
    await run.until(lambda: len(saboteur.posted) >= 5)
    await brings("02-01 00:00", 6)

    kinds = ["announcement", "night", "ping", "podium", "table", "crown"]
    assert list(map(kind_of, saboteur.posted)) == kinds
    assert [kind_of(each.content) for each in sim.messages()] == kinds[2:]
    assert sim.sql("SELECT user_id, given FROM role_holders") == [(sim.red.id, 1)]
    assert run.kinds >= {"open_night", "post_table", "pass_role"}
