"""Time zones as people type them."""

from functools import cache
from zoneinfo import available_timezones

from bot.errors import Denied, Refused

SUGGESTIONS = 25


def find(typed: str) -> str:
    """The IANA name, in whatever case it is typed. A city alone will do if only one zone has it."""
    wanted = _folded(typed)
    by_city = [name for key, name in _names().items() if key.rpartition("/")[2] == wanted]
    if wanted not in _names() and len(by_city) != 1:
        raise Refused(Denied.NO_SUCH_ZONE)
    return _names().get(wanted) or by_city[0]


def suggest(typed: str) -> list[str]:
    wanted = _folded(typed)
    found = [key for key in _names() if wanted in key]
    found.sort(key=lambda key: not key.rpartition("/")[2].startswith(wanted))
    return [_names()[key] for key in found[:SUGGESTIONS]]


@cache
def _names() -> dict[str, str]:
    names = available_timezones() - {"localtime", "Factory"}
    return {_folded(name): name for name in sorted(names)}


def _folded(name: str) -> str:
    return "_".join(name.casefold().split())
