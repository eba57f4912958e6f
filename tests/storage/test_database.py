"""The writer and the readers."""

import asyncio
import threading

import pytest

from bot.errors import Busy, StorageError
from bot.storage import facts
from bot.storage.facts import Facts


def note(name, value=1):
    return lambda sql: sql.insert("facts", [{"name": name, "value": value}])


@pytest.fixture
async def stall(database):
    """Keeps the writer in the middle of a job, until it is set."""
    started, release = threading.Event(), threading.Event()
    job = asyncio.create_task(database.write(lambda sql: (started.set(), release.wait(10))))
    await asyncio.to_thread(started.wait)
    yield release
    release.set()
    await job


async def test_a_job_that_raises_anything_fails_alone_and_leaves_nothing(database):
    def half(value):
        return lambda sql: (note("half")(sql), note("other half", value)(sql))

    jobs = (note("before"), half("a lone \ud800"), half(None), note("after"))
    ends = await asyncio.gather(*map(database.write, jobs), return_exceptions=True)
    assert [end and type(end) for end in ends] == [None, UnicodeEncodeError, StorageError, None]
    await database.write(note("later"))
    assert facts.peek(database.path).keys() == {"before", "after", "later"}


async def test_jobs_that_wait_together_share_one_commit_on_aiosqlites_thread(database):
    statements, threads = [], set()
    await database._writer.set_trace_callback(statements.append)

    def job(name):
        return lambda sql: (note(name)(sql), threads.add(threading.current_thread()))

    await asyncio.gather(*(database.write(job(str(number))) for number in range(20)))
    assert (statements.count("COMMIT"), len(facts.peek(database.path))) == (1, 20)
    assert threads == {database._writer._thread}


async def test_when_sqlite_rolls_a_whole_commit_back_none_of_its_jobs_succeeds(database):
    jobs = (note("before"), lambda sql: sql.run("INSERT OR ROLLBACK INTO facts VALUES ('x', NULL)"))
    ends = await asyncio.gather(
        *map(database.write, (*jobs, note("after"))), return_exceptions=True
    )
    assert ([type(end) for end in ends], facts.peek(database.path)) == ([StorageError] * 3, {})


async def test_busy_means_never_started_and_reads_do_not_wait(database, stall):
    with pytest.raises(Busy):
        await database.write(note("refused"), patience=0.01)
    assert await Facts(database).load() == {}
    stall.set()
    await database.write(note("later"))
    assert facts.peek(database.path).keys() == {"later"}
