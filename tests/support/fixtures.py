"""The real bot on simcord, and against the stand-in."""

import pytest

from bot.client import YahtzeeBot
from bot.config import Settings
from tests.support.sim_harness import Club
from tests.support.stand_in import TOKEN
from tests.support.wire_harness import Hall


@pytest.fixture
async def hall(tmp_path, strategies_folder):
    async with Hall.open(tmp_path, strategies_folder) as hall:
        yield hall
    assert "Traceback" not in hall.log
    assert TOKEN not in hall.log
    assert not hall.discord.errors[50035], "a message broke Discord's limits"


def pytest_itemcollected(item):
    if "club" in getattr(item, "fixturenames", ()):
        item.add_marker(pytest.mark.simcord(shard_count=1, settle_timeout=60))


@pytest.fixture
def simcord_bot(tmp_path, shelf):
    return YahtzeeBot(Settings(tmp_path / "yahtzee.db", double_click_ms=0), shelf)


@pytest.fixture
async def club(simcord_env, monkeypatch):
    club = Club(simcord_env, monkeypatch)
    await simcord_env.settle()
    yield club
    await simcord_env.bot.close()
    club.check_limits()
