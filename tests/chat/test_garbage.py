"""What a click leaves behind."""

import gc

import discord


async def test_an_answered_click_is_freed_without_the_collector(sim):
    def interactions():
        return sum(type(each) is discord.Interaction for each in gc.get_objects())

    await sim.slash(sim.red, "start")
    await sim.press(sim.blue, "join")
    await sim.press(sim.red, "begin")
    gc.disable()
    try:
        before = interactions()
        for die in range(5):
            await sim.press(sim.red, "hold", die)
        assert interactions() == before
    finally:
        gc.enable()
