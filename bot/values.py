"""Immutable values that every click copies."""

import dataclasses
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

__all__ = ["replace", "value"]

_Value = TypeVar("_Value")
_FIELDS: dict[type, "attrgetter[tuple[object, ...]]"] = {}


@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
def value(cls: type[_Value]) -> type[_Value]:
    """A dataclass that is frozen for mypy only.

    `frozen=True` would make each copy three times slower.
    """
    made: Any = dataclasses.dataclass(slots=True, unsafe_hash=True)(cls)
    assert len(made.__match_args__) == len(dataclasses.fields(made)), "fields must be positional"
    _FIELDS[made] = attrgetter(*made.__match_args__)
    return made  # type: ignore[no-any-return]


if TYPE_CHECKING:
    from dataclasses import replace  # mypy checks the fields' names and types only for this one
else:

    def replace(old: _Value, /, **changes: object) -> _Value:
        """`dataclasses.replace`, which for a `value` takes a third of the time."""
        if type(old) not in _FIELDS:
            return dataclasses.replace(old, **changes)
        new = type(old)(*_FIELDS[type(old)](old))
        for name, each in changes.items():
            setattr(new, name, each)
        return new
