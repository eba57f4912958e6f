"""The kinds of work that can follow a commit. `bot/jobs` does the work."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import ClassVar, dataclass_transform

from bot.tables.now import Now


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Job:
    """A subclass names its kind, and its fields are its key. Both are stored, so they never change.

    A job is queued once however often it is asked for, and must be safe to run twice.
    """

    kind: ClassVar[str]
    per_tick: ClassVar[int] = 200
    """How many waiting jobs of this kind a tick starts. Most make one of Discord's calls."""
    by_the_wall: ClassVar[bool] = False
    """Whether a job of this kind is put off in wall time, which no downtime pauses."""

    def __init_subclass__(cls, kind: str) -> None:
        cls.kind = kind
        dataclass(frozen=True)(cls)

    @classmethod
    def time(cls, now: Now) -> float:
        return now.wall if cls.by_the_wall else now.play


class Subject(StrEnum):
    """What a live message shows."""

    BOARD = auto()
    PARTY = auto()
    DAY = auto()
    NIGHT = auto()
    """The announcement of a league's night."""
    TABLE = auto()
    """The month's table after a night."""
    MONTH = auto()


class Show(Job, kind="show"):
    """Bring a live message up to date."""

    subject: Subject
    subject_id: int


class Amend(Job, kind="amend"):
    """Correct a message whose time has passed. If it is gone, no new one is sent."""

    subject: Subject
    subject_id: int


class ShowFirst(Job, kind="show_first"):
    """See that something has a message. The token is that of its opening interaction, if any."""

    subject: Subject
    subject_id: int
    token: str = field(repr=False)


class Replace(Job, kind="replace"):
    """Send a live message anew, since it is buried in the chat or was deleted."""

    subject: Subject
    subject_id: int
    message_id: int


class Delete(Job, kind="delete"):
    channel_id: int | None
    """None in a chat, where only a token can delete."""
    message_id: int


class Ping(Job, kind="ping"):
    """Call the player of this turn or, once the game is over, tell the result."""

    game_id: int
    turn: int


class Cheer(Job, kind="cheer"):
    """Leave a line in the chat for five alike."""

    game_id: int
    move: int
    """Where in the game's log they were scored."""


class CloseDay(Job, kind="close_day"):
    by_the_wall = True
    event_id: int


class PostDay(Job, kind="post_day"):
    event_id: int


class ClosePartyGame(Job, kind="close_party_game"):
    event_id: int


class CallToParty(Job, kind="call_to_party"):
    """Ping those who played the game before this one, or who are left in a cup."""

    event_id: int


class RunLeague(Job, kind="run_league"):
    """Announce, open or drop the next night, each in its time."""

    by_the_wall = True
    guild_id: int


class OpenNight(Job, kind="open_night"):
    """Show a night's party, and ping."""

    night_id: int


class PostTable(Job, kind="post_table"):
    """Send the month's table, after the night's podium."""

    night_id: int


class CloseMonth(Job, kind="close_month"):
    by_the_wall = True
    month_id: int


class Recount(Job, kind="recount"):
    """Write a month's table anew, and correct its messages."""

    month_id: int


class PassRole(Job, kind="pass_role"):
    guild_id: int


class Judge(Job, kind="judge"):
    per_tick = 10  # each costs CPU, and an upgrade can leave thousands
    game_id: int


class JudgeAgain(Job, kind="judge_again"):
    """A game from before an upgrade. As a kind of its own, it holds up no new game."""

    per_tick = 10
    game_id: int


class Erase(Job, kind="erase"):
    pseudonym: int


class Rerate(Job, kind="rerate"):
    scope_id: int
    variant: str
