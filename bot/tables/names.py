"""Telling people apart in a list."""

from collections import Counter
from collections.abc import Sequence
from typing import Protocol, Self, TypeVar


class _Named(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def username(self) -> str: ...

    def _replace(self, *, name: str) -> Self: ...


_Person = TypeVar("_Person", bound=_Named)


def told_apart(people: Sequence[_Person]) -> list[_Person]:
    """Namesakes go by their usernames, which Discord keeps unique."""
    count = Counter(each.name for each in people)
    return [each._replace(name=each.username) if count[each.name] > 1 else each for each in people]
