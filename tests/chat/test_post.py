"""Making a message's file."""

import asyncio
import threading
import time
from unittest.mock import AsyncMock

from bot.chat.outgoing import responses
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


async def test_an_answer_whose_picture_is_late_is_deferred_and_then_sent(monkeypatch):
    monkeypatch.setattr(responses, "UPLOAD_PATIENCE", 0.01)
    interaction, deferred = AsyncMock(extras={}), threading.Event()
    interaction.response.defer.side_effect = lambda **_: deferred.set()
    late = Upload("a.png", lambda: b"drawn" if deferred.wait(5) else b"")
    await responses.respond(interaction, Post("", upload=late), new=True)
    interaction.response.send_message.assert_not_called()
    (file,) = interaction.edit_original_response.call_args.kwargs["attachments"]
    assert file.fp.read() == b"drawn"
