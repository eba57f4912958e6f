"""Calls that take too long."""

import asyncio

import pytest

from bot.chat import calls


async def test_a_slow_channel_call_is_given_up_on_but_not_cancelled(monkeypatch):
    monkeypatch.setattr(calls, "TIMEOUT", 0)
    rate_limit, finished = asyncio.Event(), asyncio.Event()

    async def call():
        await rate_limit.wait()
        finished.set()

    with pytest.raises(TimeoutError):
        await calls.Pacer().call(call)
    rate_limit.set()
    assert await asyncio.wait_for(finished.wait(), 5)
