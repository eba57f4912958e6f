"""SIGKILL at random moments under eight busy tables. `make soak` kills 200 times."""

import asyncio
import random
import signal
from collections import defaultdict

from tests.support.sim_harness import controls, dice, held
from tests.support.wire_harness import SOAK, answer_to, moment

KILLS = 200 if SOAK else 3


class Witness:
    """Plays at one table, and remembers every click and every board that it was shown."""

    def __init__(self, table, seed):
        self.table, self.pick = table, random.Random(seed)
        self.rolls, self.asked = {}, defaultdict(set)
        self.shown, self.unanswered, self.clicks = table.board, set(), 0

    async def play(self, *, only_score=False):
        while self.table.playing:
            seen = self.table.board
            control, row = (
                (controls(seen, "score")[0], None) if only_score else self.table.any_move(self.pick)
            )
            action = control["custom_id"].split(":")[1]
            if action != "hold":
                self.asked[moment(seen)].add(
                    "roll" if action != "score" else row or control["options"][0]["value"]
                )
            else:
                self.unanswered.add(controls(seen, "hold").index(control))
            if await answer_to(await self.table.send(control, row)):
                self.unanswered, self.clicks = set(), self.clicks + 1
                self.note()

    def note(self):
        self.shown = self.table.board
        if self.table.playing:
            assert self.rolls.setdefault(moment(self.shown), dice(self.shown)) == dice(self.shown)

    def check(self, wire):
        """All that was shown is stored, and all that is stored was asked for at its moment."""
        self.note()
        stored, at = {}, None
        for game_id, act, round_, seat, roll, faces, row in wire.sql(
            "SELECT id, act, round, seat, roll, dice, row FROM games JOIN moves ON game_id = id"
            " WHERE channel_id = ? ORDER BY id, number",
            self.table.channel_id,
        ):
            if act == "score" or roll > 1:
                assert (row or "roll") in self.asked[at]
            if act == "roll":
                at = (game_id, 2 * round_ - 1 + seat, roll)
                assert at not in stored
                stored[at] = tuple(map(int, faces))
        assert self.rolls.items() <= stored.items()
        ((phase, bits),) = wire.sql("SELECT phase, held FROM games WHERE id = ?", at[0])
        if not self.table.playing:
            assert phase == "finished"
        elif moment(self.shown) == at and at[2] < 3:  # after the last roll no die shows as held
            stored_held = {die for die in range(5) if bits >> die & 1}
            assert stored_held ^ held(self.shown) <= self.unanswered


async def test_no_confirmed_move_is_lost_or_doubled_and_every_game_ends(wire):
    pick = random.Random(1)
    await wire.start()
    witnesses = [Witness(await wire.table(), seed) for seed in range(8)]
    for _ in range(KILLS):
        await witnesses[0].table.slash("help")  # so that the kill falls into play, not start-up
        playing = [asyncio.create_task(witness.play()) for witness in witnesses]
        await asyncio.sleep(pick.uniform(0.02, 0.4))
        await wire.stop(signal.SIGKILL)
        for task in playing:
            task.cancel()
        assert not any(
            isinstance(each, Exception)
            for each in await asyncio.gather(*playing, return_exceptions=True)
        )
        assert wire.sql("PRAGMA integrity_check") == [("ok",)]
        for witness in witnesses:
            witness.check(wire)
        await wire.start()
        for witness in witnesses:
            if not witness.table.playing:
                await witness.table.begin()
    await asyncio.gather(*(witness.play(only_score=True) for witness in witnesses))
    for witness in witnesses:
        witness.check(wire)
    ((games, finished),) = wire.sql("SELECT count(*), sum(phase = 'finished') FROM games")
    assert wire.sql("SELECT count(*) FROM entries") == [(26 * games,)]
    assert wire.sql("SELECT count(*), (SELECT sum(games) FROM ratings) FROM results") == [
        (2 * finished,) * 2
    ]
    assert finished == games
    print(
        f"\n{KILLS} kills, {sum(each.clicks for each in witnesses)} confirmed clicks, {games} games"
    )
