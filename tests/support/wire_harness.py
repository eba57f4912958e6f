"""The real bot as a process of its own, connected to the stand-in, and people who play there."""

import asyncio
import os
import signal
import sqlite3
import sys
from contextlib import asynccontextmanager, closing, suppress
from itertools import count
from pathlib import Path

from tests.support import payloads
from tests.support.sim_harness import controls, dice, held, on_turn
from tests.support.stand_in import DEADLINE, TOKEN, StandIn

ROOT = Path(__file__).parents[2]
SOAK = bool(os.environ.get("SOAK"))


async def until(condition, patience=30):
    async with asyncio.timeout(patience):
        while not condition():
            await asyncio.sleep(0.01)


def moment(message):
    """The game, turn and roll that a board was made for."""
    return tuple(map(int, controls(message, "score")[0]["custom_id"].split(":")[2:]))


class WireHarness:
    def __init__(self, discord, folder):
        self.discord, self.folder, self.database = discord, folder, folder / "yahtzee.db"
        self.bot, self.log = None, ""
        self._processes, self._channels, self._listening = [], count(1), None

    @classmethod
    @asynccontextmanager
    async def open(cls, folder, strategies):
        (folder / "strategies").symlink_to(strategies)
        async with StandIn().serving() as discord:
            wire = cls(discord, folder)
            try:
                yield wire
            finally:
                for process in wire._processes:
                    if process.returncode is None:
                        process.kill()
                    await process.wait()

    async def spawn(self, *arguments, module="bot", **environment):
        settings = {"DISCORD_TOKEN": TOKEN, "DATABASE_PATH": "", "DOUBLE_CLICK_MS": "0"}
        process = await asyncio.create_subprocess_exec(
            *(
                sys.executable,
                "-m",
                "tests.support.redirected",
                self.discord.url,
                module,
                *arguments,
            ),
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": str(ROOT)} | settings | environment,
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._processes.append(process)
        return process

    async def command(self, *arguments, typed="", **environment):
        """Run a command to its end. Returns its exit code and all that it printed."""
        process = await self.spawn(*arguments, **environment)
        output, _ = await asyncio.wait_for(process.communicate(typed.encode()), 60)
        assert TOKEN.encode() not in output
        return process.returncode, output.decode()

    async def start(self, **options):
        self.module = options.get("module", "bot")
        logins = len(self.discord.gateway.identifies)
        if logins:  # or the tests that kill it hundreds of times would wait for hours
            self.discord.gateway.earlier_logins = -logins
        self.bot = await self.spawn(**options)
        self._listening = asyncio.create_task(self._listen(self.bot))
        await until(lambda: len(self.discord.gateway.identifies) > logins or self._listening.done())
        assert not self._listening.done(), self.log
        await until(lambda: len(self.discord.emojis) == 12)

    async def stop(self, how=signal.SIGTERM):
        if how:
            self.bot.send_signal(how)
        await asyncio.wait_for(self._listening, 20)
        return await self.bot.wait()

    async def _listen(self, process):
        async for line in process.stdout:
            self.log += line.decode()

    def sql(self, statement, *parameters):
        with closing(sqlite3.connect(self.database)) as connection:
            return connection.execute(statement, parameters).fetchall()

    async def table(self):
        table = Table(self, next(self._channels))
        await table.begin()
        return table


class Table:
    """A channel with two players."""

    def __init__(self, wire, channel_id):
        self.wire, self.discord, self.channel_id = wire, wire.discord, channel_id
        self.players = (10 * channel_id + 1, 10 * channel_id + 2)

    @property
    def board(self):
        """The newest one."""
        return self.discord.messages[self.discord.boards.get(self.channel_id)]

    @property
    def playing(self):
        return bool(controls(self.board, "score"))

    async def slash(self, name, by=None, **options):
        given = [
            {
                "name": key,
                "type": 6 if key == "opponent" else 4 if isinstance(value, int) else 3,
                "value": value if key != "opponent" else str(value),
            }
            for key, value in options.items()
        ]
        command = {"name": name, "type": 1, "options": given}
        data = {"id": "1", "name": "yahtzee", "type": 1, "options": [command]}
        if "opponent" in options:
            data["resolved"] = {
                "users": {str(options["opponent"]): payloads.user(options["opponent"])}
            }
        return await answer_to(
            await self.discord.interact(by or self.players[0], self.channel_id, data)
        )

    async def begin(self, **options):
        await self.slash("start", **options)
        await self.click("join", by=self.players[1])
        first = await self.click("begin", by=self.players[0])
        if options.get("pace") == "relaxed":  # the first ping moves the board
            await until(lambda: self.board["id"] != first["id"])

    async def options(self):
        """The host's."""
        click = await self.send("options", by=self.players[0])
        await until(lambda: click.follow_ups)
        return self.discord.messages[click.follow_ups[0]]

    async def send(self, control, value=None, *, by=None, seen=None):
        """Click a control, or the first of an action's, and do not wait for the answer."""
        seen = seen or self.board
        control = controls(seen, control)[0] if isinstance(control, str) else control
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if "options" in control:
            data["values"] = [value or control["options"][0]["value"]]
        by = by or int(on_turn(seen).removeprefix("player"))
        return await self.discord.interact(by, self.channel_id, data, seen)

    async def click(self, *what, **how):
        return await answer_to(await self.send(*what, **how))

    def any_move(self, pick, seen=None):
        """A usable control, and a value if it is the menu."""
        seen = seen or self.board
        (menu,) = controls(seen, "score")
        usable = [
            each
            for each in controls(seen, pick.choice(["hold", "roll", "keep"]))
            if not each["disabled"] and moment(seen)[2] < 3
        ]
        if usable and pick.random() < 0.85:
            return pick.choice(usable), None
        return menu, pick.choice(menu["options"])["value"]

    def shows_what_is_stored(self):
        ((game_id, phase, bits),) = self.wire.sql(
            "SELECT id, phase, held FROM games WHERE channel_id = ? ORDER BY id DESC LIMIT 1",
            self.channel_id,
        )
        ((entries,),) = self.wire.sql("SELECT count(*) FROM entries WHERE game_id = ?", game_id)
        pictures = [each["filename"].split("-")[1] for each in self.board["attachments"]]
        if pictures != [str(entries)] or self.playing != (phase == "playing"):
            return False
        ((roll, faces),) = self.wire.sql(
            "SELECT roll, dice FROM moves WHERE game_id = ? ORDER BY number DESC LIMIT 1", game_id
        )
        stored = (game_id, entries + 1, roll), tuple(map(int, faces)), bits * (roll < 3)
        return not self.playing or stored == (
            moment(self.board),
            dice(self.board),
            sum(1 << die for die in held(self.board)),
        )


async def answer_to(interaction):
    """The message that the first answer brought, or None if it missed the deadline."""
    with suppress(TimeoutError):
        async with asyncio.timeout(DEADLINE + 0.1):  # `wait_for` can swallow a cancellation
            await interaction.answered.wait()
    return interaction.answer
