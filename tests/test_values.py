"""Copying values."""

from dataclasses import dataclass, field

import pytest

from bot.values import replace, value


@pytest.mark.parametrize("kind", [value, dataclass(frozen=True)], ids=["value", "dataclass"])
def test_a_copy_differs_only_in_what_was_named(kind):
    @kind
    class Point:
        x: int
        y: int = 0

    old = Point(1, 2)
    assert (replace(old, x=3), old) == (Point(3, 2), Point(1, 2))


def test_a_field_that_a_copy_would_lose_is_refused():
    with pytest.raises(AssertionError, match="positional"):

        @value
        class Point:
            x: int
            y: int = field(default=0, kw_only=True)
