"""The modes: the kinds of game that there are. Each is one declaration."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto


class Closing(Enum):
    """What ends a game that is not played to its end."""

    WHEN_IDLE = auto()
    """Its turns have deadlines, since other people or a channel wait for it."""
    NEVER = auto()
    WITH_EVENT = auto()
    """It shares its dice with the other games of an event, so they stay sealed until then too."""


class Counts(IntEnum):
    """Where a game counts, besides its event's own ranking."""

    NOWHERE = 0
    EVERYWHERE = 1
    IN_STATISTICS = 2


@dataclass(frozen=True, slots=True, eq=False)
class Mode:
    id: str
    closes: Closing
    counts: Counts
    hints: bool
    """Whether a person with no other at the table may ask for them."""
    public: bool
    """Whether the server's other members may look at the card, once its dice are unsealed."""
    counts_unfinished: bool = False
    """Whether a card that its event closes counts as it stands."""


TABLE = Mode("table", Closing.WHEN_IDLE, Counts.EVERYWHERE, hints=True, public=True)
SOLO = Mode("solo", Closing.NEVER, Counts.EVERYWHERE, hints=True, public=False)
DAILY = Mode("daily", Closing.WITH_EVENT, Counts.NOWHERE, hints=False, public=True)
PARTY = Mode(
    "party",
    Closing.WITH_EVENT,
    Counts.IN_STATISTICS,
    hints=False,
    public=True,
    counts_unfinished=True,
)

MODES = {mode.id: mode for mode in (TABLE, SOLO, DAILY, PARTY)}
