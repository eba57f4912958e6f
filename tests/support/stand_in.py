"""A stand-in for Discord's REST API on 127.0.0.1, which keeps its limits and can misbehave."""

import asyncio
import json
import time
from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from email.utils import formatdate
from enum import Flag, auto
from functools import partial
from itertools import count, groupby
from typing import NamedTuple

from aiohttp import web

from tests.support import payloads
from tests.support.gateway import Gateway
from tests.support.limits import check_command, check_message
from tests.support.quotas import Limited, Quotas, too_many

TOKEN = "stand.in-token_1234567890"
DEADLINE, TOKEN_LIFE, NONCE_LIFE = 3, 900, 300
ENTRY_POINT = 4
_DISCORD_EPOCH = 1_420_070_400_000
_NEW_MESSAGE, _THINKING, _WAIT, _UPDATE = 4, 5, 6, 7
SLOW_UPLOAD = "40060 between a slow upload and the defer that gave up on it"
"""A key of `errors`. Any other second answer counts as 40060."""


class Fault(NamedTuple):
    before: float = 0
    """Seconds until the call takes effect, which lets later ones overtake it."""
    after: float = 0
    status: int | None = None


class Posted(NamedTuple):
    at: float
    channel_id: int
    content: str
    id: int


class Worse(Flag):
    """The worse reading of each point that Discord's documentation leaves open."""

    REPLIES_NEED_THEIR_TOKEN = auto()
    """An interaction's public reply cannot be edited or deleted through the channel."""
    PRIVATE_FILES_ARE_NOT_KEPT = auto()
    UPLOADS_ARE_SLOW = auto()
    """A first answer with an upload takes more than the three seconds."""
    FOLLOW_UPS_DO_NOT_PING = auto()
    ARCHIVED_THREADS_REFUSE_CLICKS = auto()
    VOICE_CHAT_NEEDS_CONNECT = auto()


class ApiError(Exception):
    """Its arguments are an HTTP status and Discord's error code."""


@dataclass
class Interaction:
    channel_id: int
    original: int | None
    sent_at: float = field(default_factory=time.monotonic)
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    follow_ups: list[int] = field(default_factory=list)
    first_answers: list[tuple[float, str]] = field(default_factory=list)
    """When each began to arrive, and its kind: an upload, a defer or a plain one."""
    latency: float | None = None
    answer: dict | None = None
    """The message as the first answer left it."""


class StandIn:
    def __init__(self):
        self.gateway, self.url = Gateway(), None
        self.messages, self.interactions, self.commands, self.emojis = {}, {}, [], []
        self.permissions, self.member_permissions = payloads.PERMISSIONS, 0
        self.worse, self.upload_limit, self.uploads_limited = Worse(0), 10_000_000, False
        self.application = payloads.application()
        self.archived, self.voice, self.rationed = set(), set(), set()
        """Channels, channels, and messages whose edits are used up."""
        self.places = {}
        """The channels that the bot cannot enter. By a person's own install: dm, group, foreign,
        or hidden (replies are private). By a server's: no bot, private thread, or shut out."""
        self.threads = []
        """Those that the bot has opened."""
        self.boards = {}
        """By channel, the newest message that has had a table's controls."""
        self.age = 0
        """Seconds by which new ids are dated back."""
        self.ahead = 0
        """Seconds by which its calendar, and so the bot's, is ahead of the machine's."""
        self.pings, self.posted = [], []
        """Every person and role that was notified, and each public message as it was sent."""
        self.servers = {}
        """By channel, the server that it is in, unless that is the usual one."""
        self.holders, self.role_changes = set(), []
        self._replies, self._nonces = set(), {}
        self.fault = lambda request: Fault()
        self.calls, self.uploads, self.in_flight = Counter(), 0, 0
        self.errors = Counter()
        """By code: those that the bot earned, not those of `fault`."""
        self.quotas, self._serial = Quotas(), count()

    @asynccontextmanager
    async def serving(self):
        app = web.Application(client_max_size=2**26)
        app.router.add_get("/", self.gateway.serve)
        for route, handler in {
            "GET /users/@me": lambda _: payloads.user(payloads.APPLICATION),
            "GET /users/@me/guilds": lambda call: (
                [] if "after" in call else [payloads.guild(self.permissions)]
            ),
            "GET /oauth2/applications/@me": lambda _: self.application,
            "PATCH /applications/@me": lambda call: (
                self.application.update(call["json"]) or self.application
            ),
            "GET /gateway/bot": lambda _: self.gateway.describe(),
            "GET /applications/{app}/commands": lambda _: self.commands,
            "PUT /applications/{app}/commands": self._register,
            "GET /applications/{app}/emojis": lambda _: {"items": self.emojis},
            "POST /applications/{app}/emojis": self._add_emoji,
            "POST /interactions/{id}/{token}/callback": self._callback,
            "POST /webhooks/{app}/{token}": self._follow_up,
            "GET /webhooks/{app}/{token}/messages/@original": self._original,
            "PATCH /webhooks/{app}/{token}/messages/@original": lambda call: self._edit(
                self._live(call).original, call
            ),
            "DELETE /webhooks/{app}/{token}/messages/@original": lambda call: self._delete(
                self._live(call).original
            ),
            "PATCH /webhooks/{app}/{token}/messages/{id}": lambda call: self._edit(
                self._followed_up(call), call
            ),
            "DELETE /webhooks/{app}/{token}/messages/{id}": lambda call: self._delete(
                self._followed_up(call)
            ),
            "PUT /guilds/{guild}/members/{user}/roles/{role}": partial(self._set_role, held=True),
            "DELETE /guilds/{guild}/members/{user}/roles/{role}": self._set_role,
            "POST /channels/{channel}/threads": self._open_thread,
            "POST /channels/{channel}/messages": self._send,
            "PATCH /channels/{channel}/messages/{id}": self._edit_in_channel,
            "DELETE /channels/{channel}/messages/{id}": lambda call: self._delete(
                self._in_channel(call)
            ),
        }.items():
            app.router.add_route(*route.split(), self._wrap(route, handler))
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=4096).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        self.gateway.url = self.url.replace("http", "ws")
        try:
            yield self
        finally:
            await runner.cleanup()

    def now(self):
        return time.time() + self.ahead

    def snowflake(self):
        return (int((self.now() - self.age) * 1000) - _DISCORD_EPOCH) << 22 | next(self._serial) % (
            1 << 22
        )

    async def interact(self, user_id, channel_id, data, clicked=None):
        number = self.snowflake()
        self.interactions[number] = Interaction(channel_id, clicked and int(clicked["id"]))
        payload = payloads.interaction(number, user_id, channel_id, data, clicked)
        payload["member"]["permissions"] = str(self.member_permissions)
        if guild_id := self.servers.get(channel_id):
            owners = {"0": str(guild_id)}
            payload |= {"guild_id": str(guild_id), "authorizing_integration_owners": owners}
        if channel_id in self.places:
            payload = payloads.outside(payload, self.places[channel_id])
        payload["attachment_size_limit"] = self.upload_limit
        await self.gateway.dispatch("INTERACTION_CREATE", payload)
        return self.interactions[number]

    def _wrap(self, route, handler):
        async def handle(request):
            self.calls[route] += 1
            self.in_flight += 1
            headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
            try:
                arrived, call = time.monotonic(), await _read(request)
                if "callback" in route:
                    defers = call["json"]["type"] in (_THINKING, _WAIT)
                    kind = "upload" if call["files"] else "defer" if defers else "plain"
                    self.interactions[int(call["token"])].first_answers.append((arrived, kind))
                fault = self.fault(request)
                slow = (
                    Worse.UPLOADS_ARE_SLOW in self.worse and "callback" in route and call["files"]
                )
                await _pause(DEADLINE + 0.1 if slow else fault.before)
                if fault.status:
                    status = fault.status
                    body = too_many(0.5, "shared", headers) if status == 429 else {}
                else:
                    status, body = self._run(request, route, handler, call, headers)
                await _pause(fault.after)
            except ConnectionError:
                return web.Response(status=400)  # the bot was killed in mid-call
            finally:
                self.in_flight -= 1
            if self.ahead:
                headers["Date"] = formatdate(self.now(), usegmt=True)
            if body is None:
                return web.Response(status=204, headers=headers | {"Content-Type": "text/html"})
            return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)

        return handle

    def _run(self, request, route, handler, call, headers):
        try:
            if "token" not in call and request.headers.get("Authorization") != f"Bot {TOKEN}":
                raise ApiError(401, 0)
            self.quotas.admit(route, call, headers)
            if int(call.get("channel", 0)) in self.places:
                raise ApiError(403, 50001)
            return 200, handler(call)
        except Limited as limited:
            self.errors[429] += 1
            return 429, too_many(*limited.args, headers)
        except (ApiError, AssertionError) as error:
            status, code = error.args if isinstance(error, ApiError) else (400, 50035)
            sent = self.interactions[int(call["token"])].first_answers if code == 40060 else []
            kinds = (kind for _, kind in sorted(sent))
            slow = [kind for kind, _ in groupby(kinds)] == ["upload", "defer"]
            self.errors[SLOW_UPLOAD if slow else code] += 1
            error = getattr(error, "__notes__", [error])[0]
            rationed = too_many(600, "shared", headers) if status == 429 else {}
            return status, rationed | {"code": code, "message": str(error)}

    def _register(self, call):
        if any(each["type"] == ENTRY_POINT and each not in call["json"] for each in self.commands):
            raise ApiError(400, 50240)
        ours = [each for each in call["json"] if each["type"] != ENTRY_POINT]
        assert all(check_command(each) and each["integration_types"] for each in ours)
        enabled = {0, *map(int, self.application.get("integration_types_config", {}))}
        assert all(set(each["integration_types"]) <= enabled for each in ours)
        shared = {"application_id": str(payloads.APPLICATION), "id": "1"}
        self.commands = [command | shared for command in call["json"]]
        return self.commands

    def _add_emoji(self, call):
        self.emojis.append({"id": str(self.snowflake()), "name": call["json"]["name"]})
        return self.emojis[-1]

    def _set_role(self, call, *, held=False):
        holder = int(call["guild"]), int(call["role"]), int(call["user"])
        if held != (holder in self.holders):
            self.holders ^= {holder}
            self.role_changes.append(("give" if held else "take", holder[2]))

    def _open_thread(self, call):
        assert 1 <= len(call["json"]["name"]) <= 100
        self.threads.append(
            payloads.thread(self.snowflake(), call["channel"], call["json"]["type"])
        )
        return self.threads[-1]

    def _live(self, call):
        interaction = self.interactions.get(int(call["token"]))
        if not interaction or not interaction.answered.is_set():
            raise ApiError(404, 10015)
        if time.monotonic() - interaction.sent_at > TOKEN_LIFE:
            raise ApiError(401, 50027)
        return interaction

    def _original(self, call):
        if not (message := self.messages.get(self._live(call).original)):
            raise ApiError(404, 10008)
        return message

    def _callback(self, call):
        interaction = self.interactions[int(call["token"])]
        kind, latency = call["json"]["type"], time.monotonic() - interaction.sent_at
        if interaction.answered.is_set():
            raise ApiError(400, 40060)
        if latency > DEADLINE:
            raise ApiError(404, 10062)
        if (
            Worse.ARCHIVED_THREADS_REFUSE_CLICKS in self.worse
            and interaction.channel_id in self.archived
        ):
            raise ApiError(400, 50083)
        call["json"], resource = call["json"].get("data") or {}, {"type": kind}
        if kind == _UPDATE:
            resource["message"] = self._edit(interaction.original, call)
        elif kind in (_NEW_MESSAGE, _THINKING):
            resource["message"] = self._create(interaction.channel_id, call)
            interaction.original = int(resource["message"]["id"])
            self._replies.add(interaction.original)
        interaction.latency, interaction.answer = latency, resource.get("message")
        interaction.answered.set()
        return {"interaction": {"id": call["token"], "type": 3}, "resource": resource}

    def _follow_up(self, call):
        interaction = self._live(call)
        if len(interaction.follow_ups) >= 5:
            raise ApiError(400, 40094)
        if Worse.FOLLOW_UPS_DO_NOT_PING in self.worse:
            call["json"].pop("allowed_mentions", None)
        message = self._create(interaction.channel_id, call)
        interaction.follow_ups.append(int(message["id"]))
        self._replies.add(int(message["id"]))
        return message

    def _followed_up(self, call):
        if int(call["id"]) not in self._live(call).follow_ups:
            raise ApiError(404, 10008)
        return int(call["id"])

    def _send(self, call):
        channel_id, nonce = int(call["channel"]), call["json"]["nonce"]
        if Worse.VOICE_CHAT_NEEDS_CONNECT in self.worse and channel_id in self.voice:
            raise ApiError(403, 50001)
        if self._nonces.get(nonce, (None, 0))[1] < self.now():
            self._nonces[nonce] = self._create(channel_id, call), self.now() + NONCE_LIFE
        return self._nonces[nonce][0]

    def _in_channel(self, call):
        if Worse.REPLIES_NEED_THEIR_TOKEN in self.worse and int(call["id"]) in self._replies:
            raise ApiError(403, 50005)
        if int(call["channel"]) in self.archived:
            raise ApiError(400, 50083)
        return int(call["id"])

    def _edit_in_channel(self, call):
        if int(call["id"]) in self.rationed:
            raise ApiError(429, 30046)
        return self._edit(self._in_channel(call), call)

    def _create(self, channel_id, call):
        forced = payloads.EPHEMERAL * (self.places.get(channel_id) == "hidden")
        message = payloads.message(self.snowflake(), channel_id, call["json"].get("flags", forced))
        message = self._write(message, call)
        self.archived.discard(channel_id)
        allowed = call["json"].get("allowed_mentions") or {}
        self.pings += map(int, (allowed.get("roles") or []) + (allowed.get("users") or []))
        if not message["flags"]:
            self.posted.append(
                Posted(self.now(), channel_id, message["content"], int(message["id"]))
            )
        return message

    def _edit(self, message_id, call):
        if message_id not in self.messages:
            raise ApiError(404, 10008)
        return self._write(self.messages[message_id], call)

    def _delete(self, message_id):
        if not self.messages.pop(message_id, None):
            raise ApiError(404, 10008)

    def _check_emojis(self, body):
        known = {emoji["id"] for emoji in self.emojis}
        for row in body.get("components") or []:
            if any(
                "emoji" in each and str(each["emoji"]["id"]) not in known
                for each in row["components"]
            ):
                error = ApiError(400, 50035)
                error.add_note("Invalid Form Body: Invalid emoji")
                raise error

    def _write(self, message, call):
        """Makes a new dict, so that an old one stays what somebody's screen showed."""
        body, files = call["json"], call["files"]
        check_message(body)
        self._check_emojis(body)
        if files and self.uploads_limited:
            raise ApiError(403, 400001)
        if any(size > self.upload_limit for _, size in files.values()):
            raise ApiError(413, 40005)
        attachments = []
        for listed in body.get("attachments", []):
            if file := files.get(f"files[{listed['id']}]"):
                attachments.append(
                    payloads.attachment(self.snowflake(), *file, listed.get("description"))
                )
                self.uploads += 1
            elif Worse.PRIVATE_FILES_ARE_NOT_KEPT not in self.worse or not message["flags"]:
                attachments += [
                    old for old in message["attachments"] if old["id"] == str(listed["id"])
                ]
        changes = {key: body[key] for key in ("content", "components") if key in body}
        self.messages[int(message["id"])] = message = (
            message | changes | {"attachments": attachments}
        )
        first = body["components"][0]["components"][0] if body.get("components") else {}
        if first.get("custom_id", "").startswith(
            ("yz:join", "yz:hold", "yz:again", "yz:accept", "yz:rematch")
        ):
            channel_id = int(message["channel_id"])
            self.boards[channel_id] = max(self.boards.get(channel_id, 0), int(message["id"]))
        return message


async def _read(request):
    call = {**request.match_info, **request.query, "json": None, "files": {}}
    if request.content_type == "multipart/form-data":
        async for part in await request.multipart():
            data = await part.read()
            if part.name == "payload_json":
                call["json"] = json.loads(data)
            else:
                call["files"][part.name] = (part.filename, len(data))
    elif request.can_read_body:
        call["json"] = await request.json()
    return call


async def _pause(seconds):
    if seconds:
        await asyncio.sleep(seconds)
