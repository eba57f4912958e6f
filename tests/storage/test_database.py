"""The writer."""

import pytest

from bot.storage import facts
from bot.storage.database import Database


@pytest.fixture
async def database(tmp_path):
    database = Database(tmp_path / "y.db")
    await database.open()
    yield database
    await database.close()


async def test_a_write_that_raises_anything_fails_alone_and_later_ones_are_committed(database):
    async with database.alone() as sql:
        with pytest.raises(UnicodeError):
            await facts.save(sql, name="a lone \ud800")
        await facts.save(sql, later=1)
    assert facts.peek(database.path) == {"later": 1}
