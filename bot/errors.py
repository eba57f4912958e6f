"""The errors that the bot raises on purpose."""

from enum import Enum, IntEnum


class YahtzeeError(Exception):
    """The root of every error below."""


class Invalid(YahtzeeError, ValueError):
    """Input that no game could hold, such as six dice or a face of 7."""


class Refused(YahtzeeError, ValueError):
    """A request that is not allowed now. Nothing has changed."""

    def __init__(self, reason: Enum, **details: object) -> None:
        super().__init__(reason.name.lower().replace("_", " "))
        self.reason = reason
        self.details = details


class StorageError(YahtzeeError):
    """The database could not be read or written. The transaction was rolled back."""


class Busy(StorageError):
    """The database was not even touched: others kept it for too long."""


class Damaged(StorageError):
    """A game's log of moves has a gap."""


class Exit(IntEnum):
    """The exit codes of the command line. 2 is argparse's, for a mistyped command."""

    OK = 0
    FAILED = 1
    SETTINGS = 3
    DATABASE = 4
    DISCORD = 5


class Fatal(YahtzeeError):
    """Ends a command with one plain sentence for the host."""

    def __init__(self, sentence: str, code: Exit = Exit.FAILED) -> None:
        super().__init__(sentence)
        self.code = code
