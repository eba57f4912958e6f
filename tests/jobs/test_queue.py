"""The stored queue, with two kinds of the tests' own."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.errors import Denied, Refused, StorageError
from bot.jobs.queue import Later, Queue
from bot.storage import jobs
from bot.tables.jobs import Job
from bot.tables.now import Now


class Wash(Job, kind="wash"):
    per_tick = 3
    plate: int


class Dry(Job, kind="dry"):
    plate: int


@pytest.fixture
def kitchen(database):
    """`outcomes` are what the next runs return, raise or await."""
    kitchen = SimpleNamespace(done=[], outcomes=[], time=0, jobs=jobs.Jobs(database))
    kitchen.queue = Queue(kitchen.jobs, SimpleNamespace(now=lambda: Now(kitchen.time, 0)))

    async def wash(_, job: Wash):
        kitchen.done.append(job)
        outcome = kitchen.outcomes.pop(0) if kitchen.outcomes else None
        if isinstance(outcome, Exception):
            raise outcome
        return await outcome() if callable(outcome) else outcome

    async def dry(_, job: Dry):
        kitchen.done.append(job)

    async def tick(at=0):
        kitchen.time = at
        before = asyncio.all_tasks()
        await kitchen.queue.start_due()
        await asyncio.gather(*asyncio.all_tasks() - before)
        return len(kitchen.done)

    kitchen.queue.serve(type("Worker", (), {"wash": wash, "dry": dry})())
    kitchen.tick = tick
    return kitchen


async def test_a_job_is_stored_and_announced_with_its_write_or_not_at_all(database, kitchen):
    def failing(sql):
        jobs.add(sql, Wash(1))
        raise Refused(Denied.STALE)

    heard = []
    database.on_queued = heard.append
    writes = (kitchen.jobs.add(Dry(1)), database.write(failing), kitchen.jobs.add(Dry(1)))
    await asyncio.gather(*writes, return_exceptions=True)
    await kitchen.tick()
    await kitchen.tick()
    assert (heard, kitchen.done) == ([Dry(1), Dry(1)], [Dry(1)])


async def test_a_long_line_of_one_kind_does_not_hold_up_another(database, kitchen):
    await database.write(lambda sql: jobs.add(sql, *map(Wash, range(500)), Dry(0)))
    await kitchen.tick()
    assert set(kitchen.done) == {Wash(0), Wash(1), Wash(2), Dry(0)}


async def test_pauses_double_after_faults_and_a_refusal_is_final(kitchen):
    kitchen.outcomes = [OSError(), Later(), Later(100), OSError(), Refused(Denied.DAMAGED)]
    await kitchen.jobs.add(Wash(1))
    runs = [await kitchen.tick(at) for at in (0, 3, 4, 11, 12, 111, 112, 116, 9999)]
    assert runs == [1, 1, 2, 2, 3, 3, 4, 5, 5]


async def test_a_job_with_a_bug_is_kept_but_tried_ever_more_rarely(kitchen, caplog):
    kitchen.outcomes = [ZeroDivisionError()] * 99
    await kitchen.jobs.add(Wash(1))
    for hour in range(48):
        await kitchen.tick(3600 * hour)
    caplog.clear()
    assert (len(kitchen.done) < 20, await kitchen.jobs.find(Wash(1)) is not None) == (True, True)


async def test_a_job_that_is_asked_for_while_it_runs_runs_again(kitchen):
    kitchen.outcomes = [lambda: kitchen.jobs.add(Wash(1))]
    await kitchen.jobs.add(Wash(1))
    assert await kitchen.queue.wait_for(Wash(1))
    assert (kitchen.done, await kitchen.jobs.find(Wash(1))) == ([Wash(1)] * 2, None)


async def test_work_whose_end_cannot_be_stored_is_not_done_again(database, kitchen, monkeypatch):
    async def full(*_):
        raise StorageError("database or disk is full")

    await kitchen.jobs.add(Wash(1))
    with monkeypatch.context() as patch:
        patch.setattr(database, "write", full)
        assert [await kitchen.tick(at) for at in (0, 60, 600)] == [1, 1, 1]
    assert (await kitchen.tick(900), await kitchen.jobs.find(Wash(1))) == (1, None)
