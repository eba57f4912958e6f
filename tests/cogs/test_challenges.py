"""Challenges, rematches, the quick pace, and the list of one's games."""

from tests.support.sim_harness import controls, notice

GOOD, POOR = (2, 3, 4, 5, 6), (1, 1, 2, 2, 4)


async def challenge(sim, host, guest, channel=None, **options):
    return (await sim.slash(host, "start", channel, opponent=guest, **options)).response


async def test_a_challenge_pings_once_and_its_accept_begins_the_game(sim):
    board = await challenge(sim, sim.red, sim.blue, variant="yams")
    assert "somebody else" in notice(await sim.press(sim.green, "accept"))
    await sim.slash(sim.green, "board")
    await sim.restart()
    await sim.press(sim.blue, "accept")
    assert ("Round 1 of 14" in sim.board.content, sim.pings()) == (True, [sim.blue.id])
    assert sim.board.id != board.id
    assert "another person" in notice(await sim.slash(sim.green, "start", opponent=sim.green))


async def test_a_challenge_can_be_declined_lapses_and_cannot_be_used_to_pester(sim):
    board = await challenge(sim, sim.red, sim.blue)
    await sim.press(sim.blue, "decline")
    assert "was declined" in board.content
    for _ in range(2):
        board = await challenge(sim, sim.red, sim.blue)
        await sim.wait(610)
        assert "has lapsed" in board.content
    assert "3 to one person" in (await challenge(sim, sim.red, sim.blue)).content
    await sim.wait(2400)
    await challenge(sim, sim.red, sim.blue)
    assert sim.pings() == [sim.blue.id] * 4


async def test_a_challenge_in_a_busy_channel_goes_to_a_thread(sim):
    await sim.slash(sim.green, "start")
    await sim.press(sim.red, "threadwith", on=await challenge(sim, sim.red, sim.blue))
    (board,) = sim.boards(sim.channel.threads[0])
    await sim.press(sim.blue, "accept", on=board)
    assert (sim.on_turn(board), sim.pings()) == (sim.red, [sim.blue.id])


async def test_a_rematch_invites_the_same_people_and_shows_the_head_to_head(sim):
    sim.rig(lambda seat, *_: GOOD if seat else POOR)
    result = await sim.play(on=await sim.begin(sim.red, sim.blue, variant="yams", pace="quick"))
    assert "not playing" in notice(await sim.press(sim.green, "rematch"))
    rematch = (await sim.press(sim.blue, "rematch")).response
    assert all(
        part in rematch.content for part in ("Yams", "a minute a turn", "Blue leads the series 1–0")
    )
    assert "invited already" in notice(await sim.press(sim.red, "rematch", on=result))
    await sim.press(sim.red, "accept")
    assert ("level at 1–1" in (await sim.play()).content, sim.pings()) == (True, [sim.red.id])


async def test_whoever_asked_for_a_rematch_can_start_without_the_missing(sim):
    await sim.begin(sim.red, sim.blue, sim.green)
    await sim.leave(sim.green)
    await sim.leave(sim.blue)
    rematch = (await sim.press(sim.red, "rematch")).response
    assert not controls(rematch, "begin")
    await sim.press(sim.blue, "accept")
    assert "The host starts" in notice(await sim.press(sim.blue, "begin"))
    await sim.press(sim.red, "begin")
    assert rematch.attachments[0].description.startswith("Scorecard of Red, Blue (")


async def test_the_host_changes_rules_and_pace_and_a_full_lobby_leads_on(sim):
    lobby = (await sim.slash(sim.red, "start")).response
    assert "Only the host" in notice(await sim.press_old(sim.blue, "rules", "yams"))
    for choice in ("yatzy", "quick"):
        await sim.pick(sim.red, "rules", choice)
    assert "**Yatzy** · a minute a turn" in lobby.content
    for _ in range(4):
        await sim.pick(sim.red, "computer", "easy")
    offer = (await sim.press(sim.blue, "another")).response
    assert controls(offer, "thread")[0]["custom_id"] == "yz:thread:yatzy:quick"


async def test_a_quick_table_skips_by_itself_but_only_a_turn_that_it_has_shown(sim):
    board = await sim.begin(sim.red, sim.blue, sim.green, pace="quick")
    await sim.wait(55)
    assert sim.on_turn() is sim.red
    await sim.wait(10)
    assert ("Red was skipped" in board.content, sim.on_turn()) == (True, sim.blue)
    sim.shut_out()
    await sim.wait(900)
    assert sim.sql("SELECT seat FROM moves WHERE act = 'skip'") == [(0,), (1,)]


async def test_a_third_skip_is_announced_and_needs_a_channel_that_can_be_reached(sim):
    board = await sim.begin(sim.red, sim.blue, pace="quick")
    for _ in range(2):
        await sim.wait(65)
        await sim.play(1)
    assert "A third skip forfeits" in board.content
    sim.shut_out()
    await sim.wait(200)
    assert sim.sql("SELECT * FROM moves WHERE act = 'forfeit'") == []


async def test_a_relaxed_ping_outlasts_a_passing_fault(sim):
    await sim.begin(sim.red, sim.blue, pace="relaxed")
    sim.env.inject_error("POST", "/channels/*/messages", status=503)
    await sim.play(1)
    await sim.wait(10)
    assert sim.blue.mention in sim.messages()[-1].content
