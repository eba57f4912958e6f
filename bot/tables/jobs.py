"""The kinds of work that can follow a commit. `bot/jobs` does the work."""

from dataclasses import dataclass
from typing import ClassVar, dataclass_transform

from bot.tables.now import Now


@dataclass_transform(frozen_default=True)
class Job:
    """A subclass names its kind, and its fields are its key. Both are stored, so they never change.

    A job is queued once however often it is asked for, and must be safe to run twice.
    """

    kind: ClassVar[str]
    per_tick: ClassVar[int] = 200
    """How many waiting jobs of this kind a tick starts. Most make one of Discord's calls."""

    def __init_subclass__(cls, kind: str) -> None:
        cls.kind = kind
        dataclass(frozen=True)(cls)

    @staticmethod
    def time(now: Now) -> float:
        """The clock by which a job of this kind is put off."""
        return now.play


class Judge(Job, kind="judge"):
    per_tick = 10  # each costs CPU, and an upgrade can leave thousands
    game_id: int


class Erase(Job, kind="erase"):
    pseudonym: int


class Rerate(Job, kind="rerate"):
    scope_id: int
    variant: str
