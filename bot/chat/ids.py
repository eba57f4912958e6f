"""Component ids: `yz:<action>:<argument>:…`. Buttons stay in chat, so ids never change."""

import re
from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Any, TypeVar

from bot.errors import Refused
from bot.rules import VARIANTS, Variant
from bot.tables.refusals import Denied

PREFIX = "yz:"
_LARGEST = 2**63 - 1  # that SQLite can look up

Handler = TypeVar("Handler", bound=Callable[..., Any])
Value = TypeVar("Value")


def make(action: str, *arguments: int | str | Variant) -> str:
    parts = (part.id if isinstance(part, Variant) else str(part) for part in arguments)
    return PREFIX + ":".join((action, *parts))


def click(action: str) -> Callable[[Handler], Handler]:
    """Make a cog's method the handler of an action. Its annotations say how to read the id."""

    def mark(handler: Handler) -> Handler:
        handler.action = action  # type: ignore[attr-defined]
        return handler

    return mark


def read_all(texts: Sequence[str], kinds: Sequence[type]) -> list[Any]:
    if len(texts) != len(kinds):
        raise Refused(Denied.MALFORMED)
    return [read(text, kind) for text, kind in zip(texts, kinds, strict=True)]


def read(text: str, kind: type[Value]) -> Value:
    """One argument of an id, or the value of a menu."""
    value: object = None
    if kind is bool:
        value = {"0": False, "1": True}.get(text)
    elif kind is int:
        value = int(text) if re.fullmatch("[0-9]{1,19}", text) and int(text) <= _LARGEST else None
    elif kind is Variant:
        value = VARIANTS.get(text)
    elif issubclass(kind, StrEnum):
        value = next((member for member in kind if member == text), None)
    if not isinstance(value, kind):
        raise Refused(Denied.MALFORMED)
    return value
