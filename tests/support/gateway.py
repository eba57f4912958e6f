"""The stand-in's gateway: one shard that identifies, resumes and can be cut."""

import json
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.support import payloads

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID, _HELLO, _ACK = 0, 1, 2, 6, 9, 10, 11


class Gateway:
    def __init__(self):
        self.url = None
        self.identifies, self.resumes = [], 0
        self.earlier_logins, self.reset_after = 0, 86_400
        self.guilds = [payloads.guild(payloads.PERMISSIONS)]
        self.refusing = False
        """Whether it takes no connection."""
        self._socket, self._sequence, self._history = None, 0, deque(maxlen=200)

    def describe(self):
        remaining = 1000 - self.earlier_logins - len(self.identifies)
        limit = {"total": 1000, "remaining": remaining, "reset_after": 1000 * self.reset_after}
        return {"url": self.url, "shards": 1, "session_start_limit": limit | {"max_concurrency": 1}}

    async def serve(self, request):
        if self.refusing:
            return web.Response(status=503)
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(socket, **json.loads(frame.data))
        return socket

    async def dispatch(self, event, data):
        """An event that nobody is there for waits for a resume."""
        self._sequence += 1
        frame = json.dumps({"op": _DISPATCH, "t": event, "s": self._sequence, "d": data})
        self._history.append((self._sequence, frame))
        if self._socket is not None:
            with suppress(ConnectionError):
                await self._socket.send_str(frame)

    async def cut(self, *, resumable=True):
        socket, self._socket = self._socket, None
        if resumable:
            await socket.close(code=4000)
        else:
            await socket.send_json({"op": _INVALID, "d": False})

    async def _receive(self, socket, op, d):
        if op == _HEARTBEAT:
            await socket.send_json({"op": _ACK})
        elif op == _IDENTIFY:
            self._socket = socket
            ready = {
                "user": payloads.user(payloads.APPLICATION),
                "guilds": [{"id": each["id"], "unavailable": True} for each in self.guilds],
                "session_id": "session",
                "resume_gateway_url": self.url,
                "shard": [0, 1],
                "application": {"id": str(payloads.APPLICATION), "flags": 0},
            }
            await self.dispatch("READY", ready)
            for guild in self.guilds:
                await self.dispatch("GUILD_CREATE", guild)
            self.identifies.append(d)
        elif op == _RESUME:
            for frame in [frame for number, frame in self._history if number > d["seq"]]:
                await socket.send_str(frame)
            self._socket = socket
            await self.dispatch("RESUMED", {})
            self.resumes += 1
