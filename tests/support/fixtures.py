"""A database, and the real bot: on simcord, or against the stand-in."""

import shutil
from functools import cache

import pytest
from discord.app_commands import Command

from bot.config import Settings
from bot.pictures import dice
from bot.storage import schema
from bot.storage.database import Database
from tests.support.saboteur import Saboteur
from tests.support.sim_harness import SimHarness, sim_bot
from tests.support.stand_in import TOKEN
from tests.support.wire_harness import WireHarness


@pytest.fixture
async def wire(tmp_path, strategies_folder):
    async with WireHarness.open(tmp_path, strategies_folder) as wire:
        yield wire
    assert "Traceback" not in wire.log
    assert TOKEN not in wire.log
    assert not wire.discord.errors[50035], "a message broke Discord's limits"


_drawn_once = cache(dice.emoji)
_translate, _translated = Command.get_translated_payload, {}


async def _translated_once(command, *how):
    """Hundreds of tests need not each put every option into all of Discord's locales."""
    if (name := command.qualified_name) not in _translated:
        _translated[name] = await _translate(command, *how)
    return _translated[name]


def pytest_itemcollected(item):
    if "wire" in getattr(item, "fixturenames", ()):
        item.add_marker(pytest.mark.slow)
    if "sim" in getattr(item, "fixturenames", ()):
        item.add_marker(pytest.mark.simcord(shard_count=1, settle_timeout=60))


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Made once, so that hundreds of tests need not each run the migrations."""
    path = tmp_path_factory.mktemp("empty") / "yahtzee.db"
    schema.migrate(path, schema.migrations())
    return path


@pytest.fixture
def simcord_bot(tmp_path, empty_database, strategies, monkeypatch):
    monkeypatch.setattr(dice, "emoji", _drawn_once)
    monkeypatch.setattr(Command, "get_translated_payload", _translated_once)
    path = shutil.copy(empty_database, tmp_path / "yahtzee.db")
    return sim_bot(Settings(path, double_click_ms=0), strategies)


@pytest.fixture
async def sim(simcord_env, monkeypatch):
    sim = SimHarness(simcord_env, monkeypatch)
    await simcord_env.settle()
    yield sim
    await simcord_env.bot.close()
    sim.check_limits()


@pytest.fixture
async def database(tmp_path):
    database = Database(tmp_path / "y.db")
    await database.open()
    yield database
    await database.close()


@pytest.fixture
def saboteur(sim, monkeypatch):
    return Saboteur(sim, monkeypatch)
