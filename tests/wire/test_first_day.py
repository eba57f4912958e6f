"""What Discord documents and a new bot meets at once."""

import pytest

from tests.support import payloads
from tests.support.quotas import Quota
from tests.support.wire_harness import Table, until

THREADS = "POST /channels/{channel}/threads"


async def ask_for_a_thread(table, by):
    """What the person is told in the end."""
    messages = table.discord.messages
    offer = await table.slash("start", by=by)
    await table.click("thread", seen=offer, by=by)
    await until(lambda: messages[int(offer["id"])] is not offer, 10)
    return messages[int(offer["id"])]["content"]


@pytest.mark.parametrize(("quota", "opened"), [(50, 3), (2, 2)])
async def test_calls_go_out_while_a_long_window_has_quota_and_are_refused_at_once_after(
    wire, quota, opened
):
    discord = wire.discord
    discord.member_permissions = payloads.PERMISSIONS
    discord.quotas.by_route[THREADS] = Quota(quota, 300)
    await wire.start()
    table = Table(wire, 1)
    await table.slash("start")
    told = [await ask_for_a_thread(table, by) for by in (21, 22, 23)]
    assert ["Your table is in" in each for each in told] == [True, True, opened == 3]
    assert (len(discord.emojis), len(discord.threads), discord.errors[429]) == (12, opened, 0)
