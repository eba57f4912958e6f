"""Kills the bot on simcord, or fails its calls, at chosen points. It also honours nonces."""

import asyncio
import re
from enum import Enum, auto

from simcord.backend.errors import BackendError
from simcord.http import router

from bot.storage.database import Database

NONCE_LIFE = 300


class Blow(Enum):
    REFUSE = auto()
    REFUSE_AFTER = auto()
    """The call takes effect, and the bot is told that it has failed."""
    KILL = auto()
    KILL_AFTER = auto()


class Saboteur:
    def __init__(self, sim, monkeypatch):
        self.sim, self.dead = sim, False
        self.at_call = lambda method, path, body: None
        """Gives a blow, or None."""
        self.at_commit = lambda jobs: False
        """Whether to kill the bot right after the commit that has queued these."""
        self.posted, self.blows, self._nonces = [], [], {}
        """`posted` has the first content of every public message, deleted or not."""
        dispatch, write, commit = router.dispatch, Database.write, sim.backend.commit_message

        def sabotaged_call(backend, method, path, **more):
            self._die_if(self.dead)
            blow = self.at_call(method, path, more.get("json") or {})
            self.blows += [blow] if blow else []
            if blow not in (Blow.REFUSE, Blow.KILL):
                result = self._once(lambda: dispatch(backend, method, path, **more), path, more)
            self._die_if(blow in (Blow.KILL, Blow.KILL_AFTER))
            if blow:
                raise BackendError(503, 0, "Service Unavailable")
            return result

        async def sabotaged_write(database, work, *patience):
            self._die_if(self.dead)
            queued = []

            def watched(sql):
                result = work(sql)
                queued.extend(sql.queued)
                return result

            result = await write(database, watched, *patience)
            self._die_if(bool(queued) and self.at_commit(queued))
            return result

        def recorded(message, **more):
            if not message.is_ephemeral:
                self.posted.append(message.content)
            return commit(message, **more)

        monkeypatch.setattr(router, "dispatch", sabotaged_call)
        monkeypatch.setattr(Database, "write", sabotaged_write)
        monkeypatch.setattr(sim.backend, "commit_message", recorded)

    async def revive(self, down=0):
        if self.dead:
            await self.sim.bot.close()
            await self.sim.env.settle()
            self.dead = False
            await self.sim.restart(down)

    def _die_if(self, condition):
        """A dead bot starts nothing, and what it has begun ends at its next call or write."""
        if condition:
            bot, self.dead = self.sim.bot, True
            for tasks in (bot.publisher.tasks, bot.queue.tasks, bot.get_cog("Tick")._tasks):
                tasks.stopped = True
            raise asyncio.CancelledError

    def _once(self, call, path, more):
        if not re.fullmatch(r"/channels/\d+/messages", path):
            return call()
        nonce, now = more["json"]["nonce"], self.sim.env.now().timestamp()
        assert more["json"]["enforce_nonce"]
        if self._nonces.get(nonce, (None, 0))[1] < now:
            self._nonces[nonce] = (call(), now + NONCE_LIFE)
        return self._nonces[nonce][0]
