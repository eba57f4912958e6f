"""What the passing of time does to a table, by its values."""

from dataclasses import replace
from datetime import date

import pytest

from bot.tables import access, modes, turns, venues
from bot.tables.table import Event, Pace, Phase
from bot.tables.transition import Change
from tests.support.tables import BLUE, RED, at, click, game_of, lobby_of, take

DAY = 86_400


def history(table):
    """Each time at which the timer wakes the table, with what holds afterwards."""
    while table.due_at is not None:
        seconds, table = table.due_at, take(table, table.due_at)
        yield seconds, table.reminded, table.overdue, table.open


@pytest.mark.parametrize(
    ("pace", "wakes"),
    [
        (Pace.LIVE, [(90, True, False, True), (300, True, True, True), (3600, True, True, False)]),
        (Pace.RELAXED, [(DAY, True, True, True), (7 * DAY, True, True, False)]),
    ],
)
def test_an_absent_player_is_reminded_then_overdue_and_then_the_table_closes(pace, wakes):
    assert list(history(game_of(RED, BLUE, pace=pace))) == wakes


def test_a_reminder_is_due_once_a_turn_and_spent_with_it():
    table = game_of(RED, BLUE)
    due = take(table, 90)
    assert (Change(table, due).reminder_due, due.revision) == (True, table.revision)
    sent = replace(due, reminder_id=5)
    assert not Change(sent, take(sent, 200)).reminder_due
    assert Change(sent, take(sent, 200, turns.score, click(sent), "chance")).spent_reminder == 5


def test_deadlines_apply_to_a_click_where_no_timer_has_run():
    assert take(game_of(RED, BLUE), 300).overdue
    assert take(lobby_of(RED), 3600).phase is Phase.EXPIRED


def test_a_solo_game_has_no_deadline():
    table = game_of(RED, mode=modes.SOLO, venue=venues.PRIVATE)
    assert (table.due_at, take(table, 999 * DAY)) == (None, table)


def test_a_game_closes_with_its_event_and_its_dice_are_sealed_until_then():
    daily = {"mode": modes.DAILY, "venue": venues.PRIVATE, "event": Event(date(1970, 1, 1), 250)}
    assert list(history(game_of(RED, **daily))) == [(DAY, False, False, False)]
    finished = game_of(RED, played=13, **daily)
    assert [access.is_sealed(finished, at(each)) for each in (DAY - 1, DAY)] == [True, False]
