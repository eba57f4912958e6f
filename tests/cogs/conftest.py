"""The real bot on simcord."""

import pytest

from bot.client import YahtzeeBot
from bot.config import Settings
from tests.cogs.club import Club


def pytest_itemcollected(item):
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
