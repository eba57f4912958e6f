"""Making a message's file."""

import asyncio
import time

from bot.chat.views.post import Post, Upload


async def test_pictures_are_drawn_one_at_a_time():
    events = []

    def draw():
        events.append("begun")
        time.sleep(0.01)
        events.append("done")
        return b""

    await asyncio.gather(*(Post("", upload=Upload("a.png", draw)).as_new() for _ in range(3)))
    assert events == ["begun", "done"] * 3
