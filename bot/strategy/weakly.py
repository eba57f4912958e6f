"""A cache on a method that lets its object go."""

import weakref
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

_Result = TypeVar("_Result")


def remembered(method: Callable[..., _Result], size: int) -> Callable[..., _Result]:
    """A plain `lru_cache` would make a cycle, and keep a large table until the collector ran."""
    weak = weakref.WeakMethod(method)

    @lru_cache(maxsize=size)
    def call(*arguments: object) -> _Result:
        alive = weak()
        assert alive
        return alive(*arguments)

    return call
