"""A dialog with text fields."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ui

from bot.chat.incoming.ids import Form

MOST_FIELDS = 5


class Field(NamedTuple):
    key: str
    label: str
    note: str
    value: str
    longest: int


class Dialog(NamedTuple):
    form: Form
    title: str
    fields: Sequence[Field]

    def as_modal(self) -> ui.Modal:
        """Stopped at once, so that discord.py stores nothing. The router takes the answer."""
        modal = ui.Modal(title=self.title, custom_id=self.form.id)
        for key, label, note, value, longest in self.fields:
            box = ui.TextInput[ui.Modal](custom_id=key, default=value, max_length=longest)
            modal.add_item(ui.Label(text=label, description=note, component=box))
        modal.stop()
        return modal
