"""A simulated server with the real bot in it. All that leans on simcord's internals is here."""

import random
import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from math import inf
from types import SimpleNamespace

import discord
from simcord import Env, interactions
from simcord.backend import serializers
from simcord.backend.models import Message
from simcord.http import router
from simcord.results import InteractionResult, ResponseMessage

from bot.cli.demo.simulator import fit_to_simcord
from bot.client import YahtzeeBot
from bot.jobs.tick import TICK
from bot.rules.dice import Luck
from bot.sessions import openings
from bot.tables import table
from tests.support.limits import check_message

# simcord looks this often whether a timer's tick has ended. At 50 ms, tests mostly wait for it.
Env._settle_internal.__kwdefaults__["idle"] = 0.0005
_FIRST_ID, _UPDATE = 16, 7
_FAIR_FACES = Luck.faces


def sim_bot(settings, strategies):
    bot = YahtzeeBot(settings, strategies)
    fit_to_simcord(bot)
    return bot


def controls(message, action):
    """The message's controls for one action. `message` may be a payload."""
    rows = message["components"] if isinstance(message, dict) else message.components
    found = (control for row in rows for control in row["components"])
    return [each for each in found if each["custom_id"].split(":")[1] == action]


def actions(message):
    rows = (row["components"] for row in message.components)
    return [each["custom_id"].split(":")[1] for row in rows for each in row]


def options(message, action="score"):
    return {option["value"]: option["label"] for option in controls(message, action)[0]["options"]}


def on_turn(message):
    """The name on the Score menu."""
    return (
        controls(message, "score")[0]["placeholder"].rpartition(":")[0].strip("\u2068\u2069\xa0 ")
    )


def dice(message, action="hold"):
    """The faces as a player sees them, on emojis or as digits."""
    shown = (each.get("label") or each["emoji"]["name"] for each in controls(message, action))
    return tuple(int(re.sub(r"\D", "", text)) for text in shown)


def held(message, action="hold"):
    return {at for at, each in enumerate(controls(message, action)) if each["style"] != 2}


def said(message):
    """Its text, with ordinary spaces. `message` may be a payload."""
    content = message["content"] if isinstance(message, dict) else message.content
    return content.replace("\N{NO-BREAK SPACE}", " ")


def alt_text(message):
    return message.attachments[0].description


def notice(result):
    """The one private message that an interaction brought."""
    (message,) = [each for each in (result.response, *result.followups) if each and each.ephemeral]
    return said(message)


class SimHarness:
    def __init__(self, env, monkeypatch):
        self.env, self.backend, self._monkeypatch = env, env.backend, monkeypatch
        # The released databases have these ids, however many the bot's commands have used up.
        self.backend._reserved_ids.clear()
        self.backend._sequences = dict.fromkeys(self.backend._sequences, _FIRST_ID)
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("dice")
        self.people, self.nicks = [], {}
        self.red, self.blue, self.green = (self.member(name) for name in ("Red", "Blue", "Green"))
        self.moderator = self.member("Mod", manage_messages=True)
        self.manager = self.member("Boss", manage_guild=True)
        self.locales = {}
        self.chats = set()
        """The ids of channels where the app is a person's own install, as in a group DM."""
        secrets, payload, dispatch = random.Random(0), interactions.base_payload, router.dispatch

        def localised(backend, **fields):
            record, data = payload(backend, **fields)
            if fields["channel_id"] in self.chats:
                data["authorizing_integration_owners"] = {"1": str(fields["user_id"])}
            return record, data | {"locale": self.locales.get(fields["user_id"], "en-US")}

        def dated(*call, **parts):
            reply = dispatch(*call, **parts)
            with env._bot_scope():  # a test's own call would bring the machine's monotonic time
                env.bot.watch.hear_reply(200, env.now())  # simcord's replies have no headers
            return reply

        monkeypatch.setattr(router, "dispatch", dated)
        monkeypatch.setattr(interactions, "base_payload", localised)
        monkeypatch.setattr(openings, "draw_secret", lambda: secrets.randbytes(32))
        monkeypatch.setattr(Luck, "order", lambda _, seats: list(range(seats)))
        table._order.cache_clear()  # another test may have had these dice in another order

    @property
    def bot(self):
        return self.env.bot

    def member(self, name, guild=None, nick=None, **permissions):
        guild = guild or self.guild
        roles = (
            [guild.create_role(name, permissions=discord.Permissions(**permissions))]
            if permissions
            else []
        )
        self.people.append(guild.add_member(self.env.create_user(name), roles=roles, nick=nick))
        self.nicks[self.people[-1].id] = nick
        return self.people[-1]

    def channel_without(self, *permissions):
        denied = discord.PermissionOverwrite(**dict.fromkeys(permissions, False))
        return self.guild.create_text_channel("strict", overwrites={self.env.bot.user: denied})

    def shut_out(self):
        """Until the faults are cleared, neither a channel nor a token reaches a message."""
        for path in ("/channels/*", "/webhooks/*"):
            self.env.inject_error("*", path, status=403, code=50001, times=None)

    def rig(self, faces):
        """Make every roll these faces, or whatever `faces(seat, round, roll)` gives."""
        roll = faces if callable(faces) else lambda *_: faces
        self._monkeypatch.setattr(Luck, "faces", lambda _, *moment: roll(*moment[:3]))

    def unrig(self):
        self._monkeypatch.setattr(Luck, "faces", _FAIR_FACES)

    def messages(self, channel=None):
        stored = self.backend.messages.get((channel or self.channel).id, {}).values()
        return [ResponseMessage(self.env, each) for each in stored if not each.is_ephemeral]

    def put_in_chat(self, **fields):
        """A message that an earlier run of the bot left there."""
        message = Message(author_id=self.backend.bot_user.id, **fields)
        message.timestamp = discord.utils.snowflake_time(message.id).isoformat()
        self.backend.messages.setdefault(message.channel_id, {})[message.id] = message
        return ResponseMessage(self.env, message)

    def boards(self, channel=None):
        actions = ("cancel", "options", "score", "again", "rematch")
        return [each for each in self.messages(channel) if any(controls(each, a) for a in actions)]

    @property
    def board(self):
        return self.boards()[-1]

    def pings(self):
        """Every person and role that a new message was allowed to ping. An edit is silent."""
        assert not any(message["allowed_mentions"].get("parse") for message in self.sent())
        allowed = [message["allowed_mentions"] for message in self.sent(edits=False)]
        return [
            int(who) for each in allowed for who in each.get("roles", []) + each.get("users", [])
        ]

    def sent(self, *, edits=True):
        calls = (call for call in self.env.http_requests if isinstance(call.json, dict))
        new = lambda call: call.method == "POST" and call.json.get("type") != _UPDATE  # noqa: E731
        bodies = (call.json for call in calls if edits or new(call))
        messages = (body.get("data") or body for body in bodies)
        return [message for message in messages if "content" in message]

    def check_limits(self):
        for message in self.sent():
            check_message(message)

    def on_turn(self, board=None):
        name = on_turn(board or self.board)
        return next(each for each in self.people if name in (each.name, self.nicks.get(each.id)))

    def file(self, message):
        return self.backend.cdn.get(message.attachments[0].url)

    def sql(self, statement, *parameters):
        with closing(sqlite3.connect(self.bot.database.path)) as connection, connection:
            return connection.execute(statement, parameters).fetchall()

    async def slash(self, person, command, channel=None, **options):
        return await person.slash(channel or self.channel, f"yahtzee {command}", **options)

    async def press(self, person, action, at=0, on=None):
        message = await self._holding(person, action, on or self.board)
        return await person.click(message, custom_id=controls(message, action)[at]["custom_id"])

    async def pick(self, person, action, *values, on=None):
        message = await self._holding(person, action, on or self.board)
        return await person.select(
            message, values, custom_id=controls(message, action)[0]["custom_id"]
        )

    async def options(self, person, on=None):
        (panel,) = (await self.press(person, "options", on=on)).followups
        return panel

    async def press_old(self, person, action, *values, seen=None):
        """One of the controls that a lobby of an earlier release has on itself."""
        seen = seen or self.snapshot()
        custom_id = controls(seen, "options")[0]["custom_id"].replace("options", action)
        return await self.click(person, seen, custom_id, *values)

    async def _holding(self, person, action, message):
        """A lobby has most of its controls behind Options."""
        behind = controls(message, "options") and not controls(message, action)
        return await self.options(person, message) if behind else message

    def snapshot(self, message=None):
        """The message as somebody's screen has it now, to be clicked later."""
        message = message or self.board
        stored = self.backend.get_message(message.channel_id, message.id)
        return dict(serializers.message_payload(self.backend, stored))

    def send_click(self, person, seen, custom_id, *values):
        """Click without waiting for the answer, and without simcord's checks."""
        if not custom_id.startswith("yz:"):
            custom_id = controls(seen, custom_id)[0]["custom_id"]
        data = {
            "custom_id": custom_id,
            "component_type": 3 if values else 2,
            "values": list(values),
        }
        record, payload = interactions.base_payload(
            self.backend,
            type=3,
            channel_id=int(seen["channel_id"]),
            guild_id=person.guild.id,
            user_id=person.id,
            data=data,
        )
        record.source_message_id = int(seen["id"])
        self.backend.emit("INTERACTION_CREATE", payload | {"message": seen})
        return InteractionResult(self.env, record)

    async def click(self, person, seen, custom_id, *values):
        result = self.send_click(person, seen, custom_id, *values)
        await self.env.settle()
        return result

    async def begin(self, host, *others, channel=None, **options):
        """Open a table and start it. The seats keep this order."""
        lobby = (await self.slash(host, "start", channel, **options)).response
        for person in others:
            await self.press(person, "join", on=lobby)
        await self.press(host, "begin", on=lobby)
        return lobby

    async def play(self, turns=210, on=None):
        """Score the top row of the menu until the game is over, or for so many turns."""
        for _ in range(turns):
            board = self.moved(on) if on else self.board
            if not controls(board, "score"):
                break
            await self.pick(self.on_turn(board), "score", next(iter(options(board))), on=board)
        return self.moved(on) if on else self.board

    def moved(self, message):
        """The message or, if it is deleted, the last one in its channel."""
        there = message.id in self.backend.messages[message.channel_id]
        return message if there else self.messages(SimpleNamespace(id=message.channel_id))[-1]

    async def verify(self, person, on=None):
        """From a result's review or, while that is sealed, by the button of an earlier release."""
        result = on or self.board
        review = (await self.press(person, "review", on=result)).response
        if controls(review, "verify"):
            return await self.press(person, "verify", on=review)
        button = controls(result, "review")[0]["custom_id"].replace("review", "verify")
        return await self.click(person, self.snapshot(result), button)

    async def details(self, person, **options):
        """The figures behind a profile."""
        profile = (await self.slash(person, "stats", **options)).response
        await self.press(person, "details", on=profile)
        return profile

    async def leave(self, person):
        question = (await self.slash(person, "leave")).response
        await self.press(person, "quit", on=question)

    async def wait(self, seconds):
        """Let time pass with the bot up. A long wait jumps over the ticks that do nothing."""
        end = self.env.now().timestamp() + seconds
        await self.env.advance_time(min(TICK, seconds))
        while (left := end - self.env.now().timestamp()) > 0.001:
            if seconds > 60 and (quiet := min(left, self._until_due()) - TICK) > TICK:
                await self._jump(quiet)
            await self.env.advance_time(min(TICK, end - self.env.now().timestamp()))

    def _until_due(self):
        watch, owed = self.bot.watch, (each.owes for each in self.bot.publisher._messages.values())
        if any(owed) or not watch.playable or watch._failed_until:
            return 0
        with self.env._bot_scope():
            now = self.bot.clock.now()
        ((due,),) = self.sql(
            """SELECT min(due) FROM (SELECT due_at - ?1 AS due FROM games UNION
                SELECT due_at - iif(kind IN ('close_day', 'run_league', 'close_month'), ?2, ?1)
                FROM jobs WHERE kind NOT LIKE 'judge%')""",
            now.play,
            now.wall,
        )
        return inf if due is None else due

    async def _jump(self, seconds):
        tick = self.env.bot.get_cog("Tick")
        tick._loop.cancel()
        await self.env.settle()
        self.backend.advance_clock(seconds)
        with self.env._bot_scope():
            clock = self.bot.clock
            clock._play, clock._ticked = clock._play + seconds, clock._ticked + seconds
            clock._lost |= {each: clock._lost.get(each, 0) + seconds for each in clock.paused}
            await tick.cog_load()

    async def restart(self, down=0, strategies=None, **settings):
        old = self.env.bot
        await old.close()
        await self.env.settle()
        self.backend.advance_clock(down)
        new = sim_bot(replace(old.settings, **settings), strategies or old.strategies)
        await self.env.restart_bot(new)
