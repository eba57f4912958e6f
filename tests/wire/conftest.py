"""The stand-in, with a folder for the bot."""

import pytest

from tests.wire.hall import Hall
from tests.wire.stand_in import TOKEN


@pytest.fixture
async def hall(tmp_path, strategies_folder):
    async with Hall.open(tmp_path, strategies_folder) as hall:
        yield hall
    assert "Traceback" not in hall.log
    assert TOKEN not in hall.log
    assert not hall.discord.errors[50035], "a message broke Discord's limits"
