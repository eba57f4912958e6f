"""The cache of solved tables."""

import asyncio
import shutil
import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from bot.rules import VARIANTS, Scorecard
from bot.strategy import cache as module
from bot.strategy import solve
from bot.strategy.builder import building
from bot.strategy.cache import StrategyCache, Unsolved
from bot.strategy.files import blank

YAHTZEE = VARIANTS["yahtzee"]
SHORT = replace(YAHTZEE, id="short", rows=YAHTZEE.rows[-2:])


@pytest.fixture
def folder(tmp_path, strategies_folder):
    shutil.copy(strategies_folder / "yahtzee.table", tmp_path)
    return tmp_path


@pytest.fixture
def filling_disk(monkeypatch):
    """The next table that is written finds room for only half of it."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)

    def half(file, size):
        monkeypatch.setattr(module, "blank", blank)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size // 2, limits[1]))
        try:
            blank(file, size)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    monkeypatch.setattr(module, "blank", half)


@pytest.fixture(scope="module")
def short_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("short")
    loop = asyncio.new_event_loop()
    loop.run_until_complete(StrategyCache(folder).get_contest(SHORT))
    loop.close()
    return folder


@pytest.fixture
def short(tmp_path, short_files, monkeypatch):
    """A folder with the strategy and the contest of the only variant, a short one."""
    monkeypatch.setattr(module, "VARIANTS", {SHORT.id: SHORT})
    return shutil.copytree(short_files, tmp_path / "short")


def is_mapped(array):
    return isinstance(array, np.memmap) or (array.base is not None and is_mapped(array.base))


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.01)


async def test_a_good_cache_is_used_and_one_for_other_rules_is_not(folder, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(folder / "no-python"))
    assert (await StrategyCache(folder).get(YAHTZEE)).expected_score == pytest.approx(
        245.87, abs=0.01
    )
    with pytest.raises(Unsolved, match="Cannot start"):
        await StrategyCache(folder).get(replace(YAHTZEE, bonus=36))


@pytest.mark.slow
async def test_a_damaged_cache_is_solved_anew_in_another_process(folder, monkeypatch):
    table = folder / "yahtzee.table"
    whole = table.read_bytes()
    table.write_bytes(whole[:5000] + b"x" + whole[5001:])
    (folder / "bot.py").write_text("raise SystemExit('the host has a bot.py too')")
    monkeypatch.chdir(folder)
    strategies = StrategyCache(folder)
    assert strategies.ready(YAHTZEE) is None
    assert await strategies.get(YAHTZEE) is strategies.ready(YAHTZEE)
    assert table.read_bytes() == whole


async def test_a_cache_that_cannot_be_written_costs_only_a_warning(folder, caplog):
    strategy = await StrategyCache(folder / "yahtzee.table" / "below a file").get(SHORT)
    assert strategy.expected_score == solve(SHORT).expected_score
    assert "Cannot keep" in caplog.text


async def test_a_table_that_the_disk_cannot_take_costs_only_a_warning(
    tmp_path, filling_disk, caplog
):
    strategy = await StrategyCache(tmp_path).get(SHORT)
    assert strategy.expected_score == solve(SHORT).expected_score
    assert "too large" in caplog.text
    assert list(tmp_path.iterdir()) == []


async def test_no_table_is_solved_without_room_for_it(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=21_000_000))
    with pytest.raises(Unsolved, match=r"no room to solve yahtzee .*21 MB free"):
        await StrategyCache(tmp_path).get(YAHTZEE)
    assert list(tmp_path.iterdir()) == []


async def test_a_contest_is_built_though_its_table_has_been_deleted(short):
    whole, strategies = (short / "short.contest").read_bytes(), StrategyCache(short)
    (short / "short.contest").unlink()
    await strategies.get(SHORT)
    (short / "short.table").unlink()
    await strategies.get_contest(SHORT)
    assert (short / "short.contest").read_bytes() == whole


async def test_a_solver_that_failed_is_not_started_again_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", shutil.which("false"))
    strategies = StrategyCache(tmp_path)
    for complaint in ("failed with code 1", "a short while ago"):
        with pytest.raises(Unsolved, match=complaint):
            await strategies.get(YAHTZEE)


async def test_a_variant_that_cannot_be_solved_keeps_no_other_from_preloading(
    folder, monkeypatch, caplog
):
    needing_no_solver = [YAHTZEE, VARIANTS["triple"]]
    monkeypatch.setattr(module, "VARIANTS", {each.id: each for each in (SHORT, *needing_no_solver)})
    monkeypatch.setattr(sys, "executable", str(folder / "no-python"))
    strategies = StrategyCache(folder)
    await strategies.preload()
    assert [each for each in needing_no_solver if strategies.ready(each)] == needing_no_solver
    assert "Cannot start the solver for short" in caplog.text


async def test_a_contest_is_there_as_soon_as_its_strategy_after_a_restart(short, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(short / "no-python"))
    strategies = StrategyCache(short)
    async with building(strategies):
        await until(lambda: strategies.ready(SHORT))
        contest = strategies.request_contest(SHORT)
    assert contest is await strategies.get_contest(SHORT)
    assert is_mapped(contest.tables.samples)
    assert is_mapped(strategies.ready(SHORT).table)
    assert contest.chances([Scorecard(SHORT)] * 2) == pytest.approx([0.5, 0.5])


async def test_a_wish_starts_no_task_and_waits_for_the_builder(short):
    (short / "short.contest").unlink()
    strategies, tasks = StrategyCache(short), asyncio.all_tasks()
    assert strategies.request_contest(SHORT) is None
    assert asyncio.all_tasks() == tasks
    async with building(strategies):
        await until(lambda: strategies.ready_contest(SHORT))


async def test_a_damaged_contest_is_replaced_and_never_rewritten(short):
    path = short / "short.contest"
    whole = path.read_bytes()
    path.write_bytes(whole[:-2])
    (short / "short.contest.partial").write_text("left by a crash")
    with path.open("rb") as still_open:
        await StrategyCache(short).get_contest(SHORT)
        assert still_open.read() == whole[:-2]
    assert path.read_bytes() == whole
    assert not (short / "short.contest.partial").exists()


async def test_a_contest_for_other_rules_is_not_used(short, monkeypatch):
    strategies, other = StrategyCache(short), replace(SHORT, bonus_growth=1)
    await strategies.get(other)
    monkeypatch.setattr(sys, "executable", str(short / "no-python"))
    with pytest.raises(Unsolved, match="Cannot start"):
        await strategies.get_contest(other)


async def test_a_contest_that_cannot_be_written_is_unsolved(short):
    (short / "short.contest").unlink()
    (short / "short.contest.partial").mkdir()
    with pytest.raises(Unsolved, match="Cannot keep"):
        await StrategyCache(short).get_contest(SHORT)


async def test_a_failed_contest_costs_one_warning_and_rests_ten_minutes(short, monkeypatch, caplog):
    whole = (short / "short.contest").rename(short / "aside")
    monkeypatch.setattr(sys, "executable", shutil.which("false"))
    strategies, clock = StrategyCache(short), SimpleNamespace(monotonic=lambda: 1000)
    monkeypatch.setattr(module, "time", clock)
    async with building(strategies):
        await until(
            lambda: strategies.request_contest(SHORT) or "failed with code 1" in caplog.text
        )
        whole.rename(short / "short.contest")
        clock.monotonic = lambda: 1599
        assert strategies.request_contest(SHORT) is None
        await asyncio.sleep(0.05)
        with pytest.raises(Unsolved, match="a short while ago"):
            await strategies.get_contest(SHORT)
        clock.monotonic = lambda: 1601
        await until(lambda: strategies.request_contest(SHORT))
    assert [record.levelname for record in caplog.records].count("WARNING") == 1


async def test_a_build_holds_up_no_strategy_and_ends_with_the_builder(short, folder, monkeypatch):
    (short / "short.contest").unlink()
    shutil.copy(folder / "yahtzee.table", short)
    slow = folder / "slow-python"
    slow.write_text(f"#!/bin/sh\ntouch '{folder}/started'\nexec sleep 60\n")
    slow.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(slow))
    strategies = StrategyCache(short)
    async with asyncio.timeout(10), building(strategies):
        strategies.request_contest(SHORT)
        await until((folder / "started").exists)
        await strategies.get(YAHTZEE)
    assert sorted(path.name for path in short.iterdir()) == ["short.table", "yahtzee.table"]


async def test_no_build_starts_without_room_and_a_cut_file_goes(short, monkeypatch):
    path = short / "short.contest"
    path.write_bytes(path.read_bytes()[:100])
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=150_000_000))
    monkeypatch.setattr(sys, "executable", str(short / "no-python"))
    with pytest.raises(Unsolved, match="150 MB free, and this needs 200 MB"):
        await StrategyCache(short).get_contest(SHORT)
    assert [each.name for each in short.iterdir()] == ["short.table"]


async def test_a_build_follows_within_ten_minutes_of_there_being_room(short, monkeypatch):
    (short / "short.contest").unlink()
    cache = StrategyCache(short)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
        for _ in range(3):
            cache._contest_retry_at.clear()
            with pytest.raises(Unsolved, match="0 MB free"):
                await cache.get_contest(SHORT)
    cache._contest_retry_at[SHORT] -= 600
    assert await cache.get_contest(SHORT)


async def test_a_contest_that_the_disk_cannot_take_leaves_no_file(short, filling_disk):
    (short / "short.contest").unlink()
    with pytest.raises(Unsolved, match="too large"):
        await StrategyCache(short).get_contest(SHORT)
    assert [each.name for each in short.iterdir()] == ["short.table"]
