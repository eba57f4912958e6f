"""A time of day, as people type it."""

import re
import unicodedata

from bot.errors import Denied, Refused

_TIME = re.compile(
    r"(\d\d??)(?: ?(?:[:.h]|uhr|heures)? ?(\d\d))? ?(?:([ap])\.? ?m\.?|h|uhr|heures)?", re.ASCII
)


def minute_of_day(typed: str) -> int:
    """From 20:30, 20.30, 20h30, 2030, 8:30 pm, 20 Uhr and the like."""
    if found := _TIME.fullmatch(unicodedata.normalize("NFKC", typed).strip().lower()):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return 60 * (hour % 12 + 12 * (half == "p") if half else hour) + minute
    raise Refused(Denied.NO_SUCH_TIME, given=typed)
