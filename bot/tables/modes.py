"""The modes: the kinds of game that there are. Each is one declaration."""

from dataclasses import dataclass
from enum import Enum, auto


class Closing(Enum):
    """What ends a game that is not played to its end."""

    WHEN_IDLE = auto()
    """Its turns have deadlines, since other people or a channel wait for it."""
    NEVER = auto()
    WITH_EVENT = auto()
    """It shares its dice with the other games of an event, so they stay sealed until then too."""


@dataclass(frozen=True, slots=True, eq=False)
class Mode:
    id: str
    closes: Closing
    ranked: bool
    """Whether it counts for best scores, wins, averages and ratings."""
    hints: bool
    """Whether a person with no other at the table may ask for them."""
    public: bool
    """Whether the server's other members may look at the card, once its dice are unsealed."""


TABLE = Mode("table", Closing.WHEN_IDLE, ranked=True, hints=True, public=True)
SOLO = Mode("solo", Closing.NEVER, ranked=True, hints=True, public=False)
DAILY = Mode("daily", Closing.WITH_EVENT, ranked=False, hints=False, public=True)

MODES = {mode.id: mode for mode in (TABLE, SOLO, DAILY)}
