"""The calls by which a board can reach a message, and what their failures mean."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import discord

from cogs.views.post import Post

_UNKNOWN_CHANNEL = 10003
_UNEDITABLE = {10008, 30046, 50083}  # deleted; old and edited too often; in an archived thread
_OTHER_WAY = {
    *(10015, 10062, 40060, 50027),  # the interaction's token is late, used or expired
    50035,  # the attachment to keep was replaced by an edit that overtook this one
}


class Failure(Enum):
    PASSING = auto()
    MESSAGE_LOST = auto()
    CHANNEL_LOST = auto()
    LASTING = auto()
    """A refusal. Repeating those gets an address banned."""

    @classmethod
    def of(cls, error: Exception) -> "Failure":
        if not isinstance(error, discord.HTTPException):
            return cls.PASSING
        if error.status >= 500 or error.code in _OTHER_WAY:
            return cls.PASSING
        if error.code in _UNEDITABLE:
            return cls.MESSAGE_LOST
        return cls.CHANNEL_LOST if error.code == _UNKNOWN_CHANNEL else cls.LASTING


@dataclass
class Outlet:
    """One message, there already or still to be sent, and the best way to it that is left.

    An interaction comes first, since its calls are outside the global rate limit and need no
    permission. The channel takes over when that fails; a private message has none.
    """

    interaction: discord.Interaction | None
    channel: discord.PartialMessageable | None
    message_id: int | None
    attachments: Sequence[discord.Attachment] = ()
    tried: bool = False

    async def show(self, post: Post) -> bool:
        """Make one call. False if the message came back without its picture."""
        kept, self.attachments = post.among(self.attachments), ()
        try:
            message = await self._call(post, kept or await post.files())
        except BaseException:
            self.interaction = None if self.channel else self.interaction
            raise
        finally:
            self.tried = True
        if not isinstance(message, discord.Message):
            return True
        self.message_id, self.attachments = message.id, message.attachments
        return not kept or bool(post.among(message.attachments))

    async def _call(self, post: Post, files: Sequence[discord.Attachment | discord.File]) -> object:
        content, view = post.content, post.view()
        new_files = [file for file in files if isinstance(file, discord.File)]
        if self.interaction is None:
            assert self.channel
            if self.message_id is None:
                return await self.channel.send(content, view=view, files=new_files)
            message = self.channel.get_partial_message(self.message_id)
            return await message.edit(content=content, view=view, attachments=files)
        response = self.interaction.response
        if self.tried or response.is_done():
            edit = self.interaction.edit_original_response
            return await edit(content=content, view=view, attachments=files)
        if self.message_id is None:
            private = self.channel is None
            sent = await response.send_message(
                content, view=view, files=new_files, ephemeral=private
            )
            return sent.resource
        edited = await response.edit_message(content=content, view=view, attachments=files)
        return edited and edited.resource
