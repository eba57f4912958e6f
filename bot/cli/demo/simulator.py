"""The demo's simulated server and page. All that leans on simcord's internals is here."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from math import inf
from typing import Any

import discord
import simcord
from simcord.backend.cdn import CDN_BASE

from bot.client import YahtzeeBot
from bot.pictures import dice

PLAYERS = ("Red", "Blue", "Green", "Yellow", "Purple")
_LONGEST_STEP = 60

# Discord draws a picture above the buttons, and smaller than simcord's page does. The page's
# tools for test authors give way to the board.
_STYLE = """
:has(> .message-attachments) { display: flex; flex-direction: column; }
.message-components { order: 1; }
.attachment-image { max-height: 350px; }
#capture-open, #inspector-toggle, #action-status, #view-action-output { display: none; }
.command-context { contain: inline-size; }
.component-button.button-style-2:hover:not(:disabled) { background: #5c5e66; }
.component-button.button-style-3:hover:not(:disabled) { background: #1a6334; }
.component-button.button-style-4:hover:not(:disabled) { background: #a12828; }
@media (max-width: 760px) {
  :root, .preview-shell { --toolbar-height: 56px; }
  .preview-brand, #messages-toggle, .session-menu { display: none; }
}
"""
# Like Discord, stay at the newest message unless the reader has scrolled away from it.
_SCRIPT = """
{
  const timeline = document.getElementById("channel-timeline");
  let away = false, touched = 0;
  for (const event of ["wheel", "touchmove", "keydown", "pointermove"])
    timeline.addEventListener(event, (e) => {
      if (event !== "pointermove" || e.buttons) touched = Date.now();
    });
  const stay = () => away || (timeline.scrollTop = timeline.scrollHeight);
  timeline.addEventListener("scroll", () => {
    if (Date.now() - touched < 1000)
      away = timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight > 40;
  });
  document.addEventListener("submit", () => (away = false), true);
  timeline.addEventListener("click", () => (away = false), true);
  const sizes = new ResizeObserver(stay);
  sizes.observe(timeline);
  sizes.observe(document.getElementById("channel-message-list"));
}
"""


@dataclass(frozen=True, slots=True)
class Server:
    env: simcord.Env
    channel: simcord.ChannelHandle
    players: Sequence[simcord.MemberActor]


@asynccontextmanager
async def local_table(bot: YahtzeeBot, stop: asyncio.Event) -> AsyncIterator[str]:
    """Serve the page and give its address. Ending the session there sets `stop`."""
    async with simulated_server(bot) as server:
        is_open = await bot.tables.in_channel(server.channel.id)
        command = "yahtzee board" if is_open else "yahtzee start"
        await server.players[0].slash(server.channel, command)
        page = Page(bot, server)
        async with page.preview:
            pacing = asyncio.create_task(page.keep_time())
            pacing.add_done_callback(lambda _: stop.set())
            yield page.preview.url
            pacing.cancel()
            await asyncio.wait((pacing,))


@asynccontextmanager
async def simulated_server(bot: YahtzeeBot) -> AsyncIterator[Server]:
    """Run the bot in a server with one channel and the five players."""
    fit_to_simcord(bot)
    bot.watch.ask_at = inf  # any call redraws the page, which closes an open menu
    env = simcord.Env(bot, shard_count=1, settle_timeout=120)
    # Made while the clock is at simcord's fixed start, so that their ids are the same every time.
    guild = env.create_guild("Local table")
    channel = guild.create_text_channel("yahtzee")
    manager = guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
    players = [
        guild.add_member(env.create_user(name), roles=[] if at else [manager])
        for at, name in enumerate(PLAYERS)
    ]
    env.backend.bot_user.name = "Yahtzee"
    env.backend.advance_clock(_lag(env))
    try:
        await env.start()
        yield Server(env, channel, players)
    finally:
        await bot.close()
        await env.shutdown()


def fit_to_simcord(bot: YahtzeeBot) -> None:
    """simcord's clock stands still while the bot works, and it counts a plain sleep as work."""

    async def sleep(seconds: float) -> None:
        with suppress(TimeoutError):
            await bot.wait_for("nothing", timeout=seconds)

    bot.clock.sleep = sleep
    bot.database.gathering = 0
    bot.publisher.sender.pacer.per_second = inf


def _lag(env: simcord.Env) -> float:
    return max((datetime.now(UTC) - env.now()).total_seconds(), 0)


class Page:
    """Makes simcord's page keep real time, follow the player on turn and update every tab."""

    def __init__(self, bot: YahtzeeBot, server: Server, **options: Any) -> None:
        """The options are those of simcord's `Env.preview`."""
        assets = {
            f"{CDN_BASE}/emojis/{emoji.id}.png": (f"{emoji.name}.png", dice.emoji(face, held=held))
            for (face, held), emoji in bot.dice.faces.items()
        }
        env = self._env = server.env
        preview: Any = env.preview(
            server.channel, viewers=server.players, layout="channel", assets=assets, **options
        )
        self.preview = preview
        self._busy = asyncio.Lock()  # simcord allows one operation at a time
        self._calls_seen = len(env.http_requests)
        self._on_turn = self._player_on_turn()
        self._publish, preview._publish = preview._publish, self._publish_everywhere
        web = preview._server
        self._action, web._action = web._action, self._act_on_time
        self._static, web._static = web._static, self._restyled

    async def keep_time(self) -> None:
        while not self.preview._closed:
            async with self._busy:
                await self._catch_up()
                if len(self._env.http_requests) != self._calls_seen:
                    self._publish_everywhere(self.preview._python)
            await asyncio.sleep(1)

    async def _catch_up(self) -> None:
        await self._env.advance_time(min(_lag(self._env), _LONGEST_STEP))

    async def _act_on_time(self, request: Any) -> Any:
        async with self._busy:
            await self._catch_up()
            return await self._action(request)

    async def _restyled(self, request: Any) -> Any:
        response = await self._static(request)
        if addition := {"/preview.css": _STYLE, "/app.js": _SCRIPT}.get(request.path):
            response.text += addition
        return response

    def _publish_everywhere(self, page: Any, *, reason: str = "action") -> None:
        self.preview._advance_presentation_time()
        if reason in ("action", "initial"):
            page.window_end_id = None
            on_turn = self._player_on_turn()
            if on_turn and (reason == "initial" or on_turn is not self._on_turn):
                page.viewer = on_turn
            self._on_turn = on_turn
        self._publish(page, reason=reason)
        if reason == "action":
            self._calls_seen = len(self._env.http_requests)
            for other in tuple(self.preview._pages.values()):
                if other is not page:
                    other.window_end_id = None
                    self._publish(other, reason="refresh")

    def _player_on_turn(self) -> Any:
        for message in reversed(self._env.backend.messages[self.preview.channel.id].values()):
            if not message.is_ephemeral and "yz:score:" in str(message.components):
                named = re.findall(r"🎲 \*\*(\w+)", message.content)
                return next((one for one in self.preview.viewers if one.name in named), None)
        return None
