"""The jobs that follow from a change of a table. A hold or a roll has none."""

from collections.abc import Iterator

from bot.rules.game import Act
from bot.tables.jobs import ClosePartyGame, Delete, Job, Judge, Ping, Replace, Show, Subject
from bot.tables.table import Pace, Phase
from bot.tables.transition import Change


def after(change: Change, *, buried: bool) -> Iterator[Job]:
    """`buried` says whether the board has gone out of sight. It moves when a turn ends."""
    old, new = change
    if old.open and new.phase is Phase.FINISHED:
        yield Judge(new.id)
    if new.event and new.party and old.open and not new.open:
        yield ClosePartyGame(new.event.id)  # it ends early once every card is full
    if not new.venue.shared:
        return
    reachable, ping = new.venue.reachable, _needs_ping(change)
    if reachable and new.revision != old.revision and (ping or not _is_plain_move(change)):
        yield Show(Subject.BOARD, new.id)
    if reachable and buried and old.board_id and change.turn_ended:
        yield Replace(Subject.BOARD, new.id, old.board_id)
    for before, now in ((old.board_id, new.board_id), (old.reminder_id, new.reminder_id)):
        if before and before != now:
            yield Delete(new.channel_id if reachable else None, before)
    if new.game and ping:
        yield Ping(new.id, new.game.turn)


def _needs_ping(change: Change) -> bool:
    old, new = change
    if not new.open:  # relaxed players are not watching, so they are told how it ended
        finished = old.open and new.phase is Phase.FINISHED
        return finished and new.pace is Pace.RELAXED and len(new.people) > 1
    link_changed = new.reminder_id is not None and new.board_id != old.board_id
    return link_changed or (new.clock.reminded and (change.turn_ended or not old.clock.reminded))


def _is_plain_move(change: Change) -> bool:
    """Such a move needs no job: if a crash loses its answer, the player clicks again."""
    old, new = change
    if not old.game or not new.game or new.game is old.game or not new.open:
        return False
    return all(move.act in (Act.ROLL, Act.SCORE) for move in new.game.moves[len(old.game.moves) :])
