"""Clicks that overlap, and calls that overtake each other. `make soak` clicks 10,000 times."""

import asyncio
import random

from tests.support.sim_harness import controls, held
from tests.support.stand_in import SLOW_UPLOAD, Fault
from tests.support.wire_harness import SOAK, Table, answer_to, until

CLICKS = 10_000 if SOAK else 400
STRANGER = 7


async def burst(table, pick, screens):
    """Fast, double, stale and foreign clicks."""
    sent = []
    screens.append(table.board)
    await asyncio.sleep(pick.uniform(0, 0.2))
    for _ in range(pick.randint(2, 5)):
        seen = pick.choice([table.board, table.board, screens[-1], pick.choice(screens)])
        if controls(seen, "score"):
            move, by = (
                table.any_move(pick, seen),
                pick.choice([None] * 6 + [STRANGER, *table.players]),
            )
            sent += [
                await table.send(*move, by=by, seen=seen) for _ in range(pick.choice([1, 1, 2]))
            ]
        await asyncio.sleep(pick.choice([0, 0.02, 0.05]))
    return sent


async def quiet(discord):
    calls = None
    while discord.in_flight or calls != discord.calls.total():
        calls = discord.calls.total()
        await asyncio.sleep(0.1)


async def test_each_click_gets_one_answer_and_the_last_board_is_the_stored_game(wire):
    pick, clicks = random.Random(1), 0
    await wire.start()
    tables = {await wire.table(): [] for _ in range(12)}

    def unruly(_):
        if pick.random() < 0.004:
            return Fault(status=pick.choice([429, 503]))
        return Fault(pick.choice([0, 0.03, 0.25]), pick.choice([0, 0, 0.15]))

    wire.discord.fault = unruly
    while clicks < CLICKS:
        bursts = await asyncio.gather(*(burst(table, pick, tables[table]) for table in tables))
        sent = [click for clicks in bursts for click in clicks]
        assert all(await asyncio.gather(*map(answer_to, sent)))
        clicks += len(sent)
        # Twice, because a call that is still on its way could undo a board that is right.
        for _ in range(2):
            await quiet(wire.discord)
            await until(lambda: all(table.shows_what_is_stored() for table in tables), 15)
        for table, screens in tables.items():
            if not table.playing:
                screens.clear()
                await table.begin()
    assert wire.discord.errors.keys() <= {SLOW_UPLOAD}
    print(f"\n{clicks} clicks, {wire.discord.calls.total()} calls")


async def test_a_call_that_hangs_delays_no_other_click_and_is_repaired_when_it_lands(wire):
    await wire.start()
    table = await wire.table()
    seen, faults = table.board, iter([Fault(before=1.5), Fault(after=60)])
    await quiet(wire.discord)
    wire.discord.fault = lambda call: next(faults, Fault()) if "callback" in call.path else Fault()
    slow = await table.send(controls(seen, "hold")[0], seen=seen)
    await until(lambda: wire.discord.in_flight)
    for die in (1, 2):
        assert await table.click(controls(seen, "hold")[die], seen=seen)
    assert (held(table.board), slow.answer) == ({0, 1, 2}, None)
    assert held(await answer_to(slow)) == {0}
    await until(table.shows_what_is_stored, 5)


async def test_a_board_that_is_overtaken_on_all_three_calls_is_redrawn_by_the_timer(wire):
    await wire.start()
    table = await wire.table()
    seen, slow = table.board, []

    def first_clicks_calls_are_slow(request):
        token = request.match_info.get("token")
        if token and slow[:1] in ([], [token]):
            slow.append(token)
            return Fault(before=0.7)
        return Fault()

    await quiet(wire.discord)
    wire.discord.fault = first_clicks_calls_are_slow
    await table.send(controls(seen, "hold")[0], seen=seen)
    for die in (1, 2, 3):
        await until(lambda calls=die: len(slow) >= calls)
        await table.click(controls(seen, "hold")[die], seen=seen)
    await quiet(wire.discord)
    await until(lambda: held(table.board) == {0, 1, 2, 3}, 15)
    assert len(slow) == 3


async def test_an_answer_that_returns_last_does_not_hide_one_that_landed_after_it(wire):
    await wire.start(module="tests.support.hurried")
    table = Table(wire, 1)
    await table.begin(pace="relaxed")
    seen, slow = table.board, []

    def rule(request):
        token = request.match_info.get("token")
        if token and slow[:1] in ([], [token]):
            slow.append(token)
            return Fault(before=0.4)
        return Fault(after=0.8 if token and len(slow) == 3 else 0)

    await quiet(wire.discord)
    wire.discord.fault = rule
    await table.send(controls(seen, "hold")[0], seen=seen)
    for die in (1, 2, 3):
        await until(lambda calls=die: len(slow) >= calls)
        await table.click(controls(seen, "hold")[die], seen=seen)
    await quiet(wire.discord)
    await until(lambda: held(table.board) == {0, 1, 2, 3}, 5)


async def test_of_two_new_boards_the_later_one_stays_though_it_is_heard_of_first(wire):
    await wire.start()
    table = await wire.table()
    await quiet(wire.discord)
    faults = iter([Fault(after=0.5)])
    wire.discord.fault = lambda call: next(faults, Fault()) if "callback" in call.path else Fault()
    await table.slash("board")
    later = await table.slash("board")
    await until(lambda: list(wire.discord.messages) == [int(later["id"])], 5)
