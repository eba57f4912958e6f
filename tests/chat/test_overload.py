"""Which clicks are admitted, on a clock of the test's own."""

from datetime import UTC, datetime
from types import SimpleNamespace

import discord
import pytest

from bot.chat.incoming import overload
from bot.chat.incoming.overload import CROWD, Admission


@pytest.fixture
def admits(monkeypatch):
    admission = Admission()

    def ask(made, read, in_hand=CROWD):
        monkeypatch.setattr(overload, "time", SimpleNamespace(monotonic=lambda: read))
        made = datetime.fromtimestamp(1_800_000_000 + made, UTC)
        return admission.admits(discord.utils.time_snowflake(made), in_hand)

    return ask


@pytest.mark.parametrize("skew", [-7200, 0, 7200])
def test_only_an_old_click_in_a_crowd_is_refused_whatever_the_hosts_clock_says(admits, skew):
    assert admits(0, skew + 0.1)
    assert admits(1, skew + 1.4)
    assert not admits(2, skew + 3)
    assert admits(2, skew + 4, in_hand=1)
    assert not admits(2, skew + 4)


def test_a_clock_that_gains_ten_seconds_a_day_refuses_nobody(admits):
    assert all(admits(hour * 3600, hour * (3600 + 10 / 24)) for hour in range(1000))


def test_a_bot_that_is_behind_takes_only_fresh_clicks_for_a_while(admits):
    clicks = [(0, 0), (1, 1.3), (1, 2), (2, 2.3), (3, 3.05), (5, 5.3)]
    assert [admits(*click) for click in clicks] == [True, True, False, False, True, True]
