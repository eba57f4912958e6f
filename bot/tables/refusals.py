"""The reasons for which a request is refused, beside those of the rules."""

from enum import Enum, auto


class Denied(Enum):
    STALE = auto()
    """The control was made for another moment. The answer is a fresh board, not a notice."""
    MALFORMED = auto()
    NO_SUCH_GAME = auto()
    NO_TABLE_HERE = auto()
    CHANNEL_BUSY = auto()
    NEEDS_SERVER = auto()
    NO_THREAD = auto()
    NO_FILES = auto()
    NOT_SEATED = auto()
    NOT_YOUR_TURN = auto()
    ALREADY_SEATED = auto()
    BEGUN_WITHOUT = auto()
    BEGUN_WITH = auto()
    TABLE_FULL = auto()
    RESERVED = auto()
    REMOVED = auto()
    HOST_ONLY = auto()
    HOST_STARTS = auto()
    MODERATORS_ONLY = auto()
    MANAGERS_ONLY = auto()
    OWN_TURN = auto()
    NOT_OVERDUE = auto()
    NO_HINTS = auto()
    NOT_FINISHED = auto()
    ALREADY_FINISHED = auto()
    PRIVATE_GAME = auto()
    DAY_NOT_OVER = auto()
    DAILY_USED = auto()
    ALREADY_SHARED = auto()
    TOO_MANY_GAMES = auto()
    TOO_FAST = auto()
    RESTARTING = auto()
