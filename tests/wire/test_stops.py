"""It starts and stops plainly, whatever state it is in."""

import asyncio
import re
import signal
import time

import pytest

from bot import config
from bot.cli import logins
from bot.errors import Exit
from tests.support.stand_in import Fault
from tests.support.wire_harness import ROOT, until


async def assert_stops_in_time(process):
    process.send_signal(signal.SIGTERM)
    said, _ = await asyncio.wait_for(process.communicate(), 10)
    assert b"Traceback" not in said
    return process.returncode, said.decode()


async def test_a_signal_ends_it_while_the_gateway_reconnects(wire):
    await wire.start()
    await wire.table()
    wire.discord.gateway.refusing = True
    await wire.discord.gateway.cut()
    await asyncio.sleep(3)
    wire.bot.send_signal(signal.SIGTERM)
    assert await asyncio.wait_for(wire.bot.wait(), 10) == Exit.OK
    assert not wire.database.with_name("yahtzee.db-wal").exists()


@pytest.mark.parametrize("stuck_at", ["/users/@me", "/commands", "/gateway/bot"])
async def test_a_signal_ends_a_start_that_waits_for_discord(wire, stuck_at):
    stuck = []
    wire.discord.fault = lambda call: (
        stuck.append(call) or Fault(before=60) if call.path.endswith(stuck_at) else Fault()
    )
    process = await wire.spawn()
    await until(lambda: stuck)
    assert (await assert_stops_in_time(process))[0] == Exit.OK


@pytest.mark.parametrize("stuck", ["schema.migrate", "connection.invite_link"])
async def test_a_signal_ends_it_though_a_thread_or_the_event_loop_never_returns(wire, stuck):
    (wire.folder / "stuck.py").write_text(
        "import pathlib, time, bot.__main__, bot.storage.schema as schema\n"
        "import bot.cli.connection as connection\n"
        f"{stuck} = lambda *_: (pathlib.Path('begun').touch(), time.sleep(99))\n"
        "bot.__main__.main([])"
    )
    process = await wire.spawn(module="stuck")
    await until((wire.folder / "begun").exists)
    assert (await assert_stops_in_time(process))[0] == Exit.FAILED


async def test_a_bot_that_has_logged_in_often_waits_and_says_why(wire):
    gateway = wire.discord.gateway
    gateway.earlier_logins, gateway.reset_after = 800, 300
    began = time.monotonic()
    await wire.start()
    assert ("logged in 800 times today" in wire.log, time.monotonic() - began > 3) == (True, True)


@pytest.mark.parametrize("shards", [1, 4])
def test_a_day_of_instant_restarts_leaves_logins_to_spare(shards):
    remaining, left, pauses = 1000, 86_400, []
    while (left := left - 0.001 - (pause := logins.pause(1000, remaining, left, shards))) > 0:
        remaining -= shards
        pauses.append(pause)
    assert remaining >= logins.RESERVE
    assert (max(pauses[: logins.FREE]), max(pauses) < 130 * shards) == (0, True)


async def test_a_start_on_a_full_disk_says_so(wire):
    pytest.importorskip("resource")
    await wire.start()
    await wire.stop()
    (wire.folder / "full.py").write_text(
        "import resource, sys, bot.__main__\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))\n"
        "sys.exit(bot.__main__.main([]))"
    )
    code, said = await wire.command(module="full", PYTHONDONTWRITEBYTECODE="1")
    assert (code, "the disk is full" in said, "Traceback" in said) == (Exit.DATABASE, True, False)


def test_compose_runs_the_bot_unwrapped_with_every_setting_but_the_databases_path():
    compose = (ROOT / "compose.yaml").read_text()
    passed = set(re.findall(r"(\w+): \$\{\1:", compose))
    assert (set(config._NAMES) - passed, "command:" in compose) == ({"DATABASE_PATH"}, False)
