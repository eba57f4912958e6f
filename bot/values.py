"""Immutable values that every click copies."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

_Value = TypeVar("_Value")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def value(cls: type[_Value]) -> type[_Value]:
    """A dataclass that only mypy keeps frozen. `frozen=True` makes each copy thrice as slow."""
    return dataclass(slots=True, unsafe_hash=True)(cls)
