"""What Discord documents and a new bot meets at once."""

import pytest

from tests.support import payloads
from tests.support.quotas import Quota
from tests.support.sim_harness import controls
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
    assert ((await wire.command("health"))[0], len(wire.discord.commands)) == (0, 5)


async def test_an_entry_point_command_is_kept_and_causes_no_second_sync(wire):
    launch = {"id": "1", "application_id": str(payloads.APPLICATION), "name": "launch"}
    wire.discord.commands = [launch | {"type": ENTRY_POINT, "handler": 2, "description": ""}]
    for _ in range(2):
        await wire.start()
        await wire.stop()
    names = {each["name"] for each in wire.discord.commands}
    assert names == {
        "launch",
        "yahtzee",
        "yahtzee-settings",
        "yahtzee-league",
        "Challenge",
        "Stats",
    }
    assert wire.discord.calls["PUT /applications/{app}/commands"] == 1
    assert "The commands are registered" in (await wire.command("doctor"))[1]


@pytest.mark.parametrize("place", ["private thread", "no bot"])
async def test_a_servers_place_without_the_bot_is_played_as_a_chat(wire, place):
    wire.discord.places = {1: place}
    await wire.start()
    table = Table(wire, 1)
    await table.begin(pace="relaxed")
    await table.click("score")
    await until(lambda: sorted(wire.discord.pings) == list(table.players))
    assert controls(table.board, "skip")
    server = payloads.GUILD + 2 * (place == "no bot")
    assert wire.sql("SELECT venue, guild_id FROM games") == [("chat", server)]
    assert f"https://discord.com/channels/{server}/1/" in (await table.slash("games"))["content"]
    assert [route for route in wire.discord.calls if "/channels/" in route] == []


async def test_a_bot_that_is_shut_out_reminds_and_offers_skip_by_the_last_token(wire):
    wire.discord.places = {1: "shut out"}
    await wire.start(module="tests.support.hurried")
    table = await wire.table()
    await until(lambda: wire.discord.pings and controls(table.board, "skip"), 10)
    assert wire.discord.errors[50001] > 0


async def test_an_upload_that_is_acknowledged_late_still_gets_its_follow_up(wire):
    await wire.start()
    table = await wire.table()
    stale = table.board | {"content": "an older position", "attachments": []}
    late = iter([Fault(after=1.7)])
    wire.discord.fault = lambda call: next(late, Fault()) if "callback" in call.path else Fault()
    click = await table.send("roll", by=99, seen=stale)  # gets the new board, and then a refusal
    await until(lambda: click.follow_ups, 10)
    assert "second bot" not in wire.log


async def test_a_server_whose_uploads_are_limited_plays_on_a_card_of_text(wire):
    wire.discord.uploads_limited = True
    await wire.start()
    table = await wire.table()
    board = await table.click("score")
    assert ("```" in board["content"], "permissions" in board["content"]) == (True, False)
    assert "```" in (await table.slash("solo"))["content"]
