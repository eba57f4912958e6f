"""The cache of solved tables."""

import shutil
import sys
from dataclasses import replace

import pytest

from bot.rules import VARIANTS
from bot.strategy import cache as module
from bot.strategy.cache import StrategyCache, Unsolved

YAHTZEE = VARIANTS["yahtzee"]


@pytest.fixture
def folder(tmp_path, strategies_folder):
    shutil.copy(strategies_folder / "yahtzee.table", tmp_path)
    return tmp_path


async def test_a_good_cache_is_used_and_one_for_other_rules_is_not(folder, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(folder / "no-python"))
    assert (await StrategyCache(folder).get(YAHTZEE)).expected_score == pytest.approx(
        245.87, abs=0.01
    )
    with pytest.raises(Unsolved, match="Cannot start"):
        await StrategyCache(folder).get(replace(YAHTZEE, bonus=36))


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


async def test_a_cache_that_cannot_be_written_costs_only_a_warning(folder, monkeypatch, caplog):
    async def solved(_):
        return (folder / "yahtzee.table").read_bytes()[32:]

    monkeypatch.setattr(module, "_solve_apart", solved)
    strategy = await StrategyCache(folder / "yahtzee.table" / "below a file").get(YAHTZEE)
    assert strategy.expected_score == pytest.approx(245.87, abs=0.01)
    assert "Cannot keep" in caplog.text


async def test_a_solver_that_failed_is_not_started_again_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", shutil.which("false"))
    strategies = StrategyCache(tmp_path)
    for complaint in ("failed with code 1", "a short while ago"):
        with pytest.raises(Unsolved, match=complaint):
            await strategies.get(YAHTZEE)
