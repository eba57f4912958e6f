"""What Discord documents and a new bot meets at once."""

import pytest

from tests.support import payloads
from tests.support.quotas import Quota
from tests.support.stand_in import ENTRY_POINT, Fault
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


async def test_a_failed_sync_or_upload_is_tried_again_and_health_says_so_meanwhile(wire):
    down, once = {"PUT"}, iter([Fault(status=503)])

    def fault(request):
        if request.method == "POST" and request.path.endswith("emojis"):
            return next(once, Fault())
        return Fault(status=503 if request.method in down else None)

    wire.discord.fault = fault
    await wire.start(module="tests.support.hurried")
    code, said = await wire.command("health")
    assert (code, "has not taken its commands" in said, wire.discord.commands) == (1, True, [])
    down.clear()
    await until(lambda: "commands are synced" in wire.log)
    assert ((await wire.command("health"))[0], len(wire.discord.commands)) == (0, 2)


async def test_an_entry_point_command_is_kept_and_causes_no_second_sync(wire):
    launch = {"id": "1", "application_id": str(payloads.APPLICATION), "name": "launch"}
    wire.discord.commands = [launch | {"type": ENTRY_POINT, "handler": 2, "description": ""}]
    for _ in range(2):
        await wire.start()
        await wire.stop()
    names = {each["name"] for each in wire.discord.commands}
    assert names == {"launch", "yahtzee", "yahtzee-settings"}
    assert wire.discord.calls["PUT /applications/{app}/commands"] == 1
    assert "The commands are registered" in (await wire.command("doctor"))[1]
