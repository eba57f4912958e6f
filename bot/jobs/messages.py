"""The jobs that make sure of a live message, whatever happens to the process that began it."""

from dataclasses import dataclass

from bot.chat.outgoing import calls
from bot.chat.outgoing.publisher import Publisher
from bot.chat.outgoing.sender import Sender
from bot.jobs.queue import Later
from bot.tables.jobs import Delete, Replace, Show, ShowFirst


@dataclass(frozen=True)
class Messages:
    publisher: Publisher
    sender: Sender

    async def show(self, job: Show) -> Later | None:
        done = await self.publisher.up_to_date((job.subject, job.subject_id), make_sure=True)
        return None if done else Later()

    async def show_first(self, job: ShowFirst) -> Later | None:
        """Mostly it only waits for the opening interaction to be answered."""
        key = (job.subject, job.subject_id)
        known = await self.publisher.find(key, job.token)
        return None if await self.publisher.up_to_date(key, make_sure=not known) else Later()

    async def replace(self, job: Replace) -> None:
        await self.publisher.replace((job.subject, job.subject_id), job.message_id)

    async def delete(self, job: Delete) -> None:
        try:
            await self.sender.delete(job.channel_id, job.message_id)
        except calls.ERRORS as error:
            if calls.pause_after(error, 0):  # a refusal is no news: it is mostly gone already
                raise
