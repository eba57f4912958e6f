"""What the passing of time does to a table, by its values."""

from dataclasses import replace
from datetime import date

import pytest

from bot import records
from bot.errors import Refused
from bot.rules.computers import Level
from bot.tables import deadlines, follow_ups, lobby, modes, turns, venues
from bot.tables.days import Day
from bot.tables.jobs import Delete, Ping
from bot.tables.outcome import History, settle
from bot.tables.table import Pace, Phase
from bot.tables.transition import Change
from tests.support.tables import BLUE, GREEN, RED, TopRow, at, click, game_of, lobby_of, take

DAY = 86_400


def history(table):
    """Each time at which the timer wakes the table, with what holds afterwards."""
    while table.clock.due_at is not None:
        seconds, table = table.clock.due_at, take(table, table.clock.due_at)
        yield seconds, table.clock.reminded, table.clock.overdue, table.open


@pytest.mark.parametrize(
    ("pace", "wakes"),
    [
        (Pace.LIVE, [(90, True, False, True), (300, True, True, True), (3600, True, True, False)]),
        (Pace.RELAXED, [(DAY, True, True, True), (7 * DAY, True, True, False)]),
    ],
)
def test_an_absent_player_is_reminded_then_overdue_and_then_the_table_closes(pace, wakes):
    assert list(history(game_of(RED, BLUE, pace=pace))) == wakes


def jobs(old, new, *, buried=False):
    return list(follow_ups.after(Change(old, new), buried=buried))


def test_a_reminder_is_due_once_a_turn_and_deleted_with_it():
    table = game_of(RED, BLUE)
    due = take(table, 90)
    assert (jobs(table, due), due.revision) == ([Ping(table.id, 1)], table.revision)
    sent = replace(due, reminder_id=5)
    assert jobs(sent, take(sent, 200)) == []
    scored = take(sent, 200, turns.score, click(sent), "chance")
    assert jobs(sent, scored) == [Delete(table.channel_id, 5)]


@pytest.mark.parametrize("pace", Pace)
@pytest.mark.parametrize("late", [0, 400])
def test_a_hold_or_a_roll_queues_nothing(pace, late):
    table = take(game_of(RED, BLUE, pace=pace, board_id=4), late)
    held = take(table, late, turns.hold, click(table), 0, held=True)
    rolled = take(held, late, turns.roll, click(held), None, 0)
    assert jobs(table, held, buried=True) == jobs(held, rolled, buried=True) == []


def test_deadlines_apply_to_a_click_where_no_timer_has_run():
    assert take(game_of(RED, BLUE), 300).clock.overdue
    assert take(lobby_of(RED), 3600).phase is Phase.EXPIRED


def test_a_solo_game_has_no_deadline():
    table = game_of(RED, mode=modes.SOLO, venue=venues.PRIVATE)
    assert (table.clock.due_at, take(table, 999 * DAY)) == (None, table)


def test_a_game_closes_with_its_event_and_its_dice_are_sealed_until_then():
    daily = {
        "mode": modes.DAILY,
        "venue": venues.PRIVATE,
        "event": Day(8, None, None, date(1970, 1, 1), 250, 0, DAY),
    }
    assert list(history(game_of(RED, **daily))) == [(DAY, False, False, False)]
    finished = game_of(RED, played=13, **daily)
    assert [finished.event.sealed(at(each)) for each in (DAY - 1, DAY)] == [True, False]


@pytest.mark.parametrize("others", [(BLUE, GREEN), (Level.EASY,)])
def test_only_a_player_who_was_warned_forfeits(others):
    late = take(game_of(RED, *others), 300)
    assert take(late, 3600).phase is Phase.EXPIRED
    assert take(late.with_clock(warned=True), 3600).game.out == (0,)


def test_a_late_player_has_a_grace_after_each_move_but_not_for_ever():
    table, skippable = take(game_of(RED, BLUE), 1000), []
    for seconds in range(1000, 1120, 20):
        table = take(table, seconds, turns.hold, click(table), 0, held=True)
        skippable.append(take(table, seconds + 19).clock.overdue)
    assert skippable == [False] * 4 + [True] * 2
    rolled = take(take(game_of(RED, BLUE), 1000), 1000, turns.roll, click(table), None, 0)
    with pytest.raises(Refused):
        take(rolled, 1029, turns.skip, click(rolled, BLUE), TopRow())
    assert take(rolled, 1030, turns.skip, click(rolled, BLUE), TopRow()).game.seat == 1


GOING_OUT = {
    "leaves on turn": lambda: take(game_of(RED, BLUE, played=24), 0, turns.leave, RED),
    "leaves out of turn": lambda: take(game_of(RED, BLUE, played=23), 0, turns.leave, RED),
    "stays away": lambda: take(game_of(RED, BLUE, played=24).with_clock(warned=True), 3600),
}
ENDINGS = {
    "leaves too": lambda table: take(table, table.clock.active_at, turns.leave, BLUE),
    "stays away too": lambda table: take(table, 9000),
    "is ended": lambda table: take(table, table.clock.active_at, turns.call_off),
}


@pytest.mark.parametrize("going_out", GOING_OUT)
@pytest.mark.parametrize("ending", [*ENDINGS, "fills the card"])
def test_the_one_who_is_left_keeps_the_win_and_may_fill_the_card(going_out, ending):
    table = GOING_OUT[going_out]()
    assert (table.open, table.on_turn.user_id) == (True, BLUE)
    table = ENDINGS.get(ending, lambda table: table)(table)
    while table.open:
        table = take(table, 0, turns.score, click(table), TopRow().best_row(table.game))
    loser, winner = settle(table, History()).results
    assert (loser.forfeited, winner.won, winner.forfeited) == (True, True, False)
    assert (winner.score is not None) == (ending == "fills the card")
    record = records.write(table.game, ["Red", "Blue"])
    assert records.verify(record).game.places == (2, 1)
    with pytest.raises(records.BadRecord):
        records.verify(record.replace(b'"version": 2', b'"version": 1'))


def test_a_game_in_a_chat_waits_two_weeks_gives_way_when_idle_and_ends_with_no_result():
    table = take(game_of(RED, BLUE, venue=venues.CHAT), 300).with_clock(warned=True)
    assert (take(table, 13 * DAY).open, take(table, 14 * DAY).phase) == (True, Phase.EXPIRED)
    assert [take(table, each, turns.give_way).open for each in (3599, 3600)] == [True, False]


def test_a_quick_turn_that_is_shown_late_gets_its_whole_minute():
    unseen = take(game_of(RED, BLUE, pace=Pace.QUICK), 200)
    shown = take(unseen, 200, deadlines.warned)
    assert [take(shown, each).game.seat for each in (259, 260)] == [0, 1]
    assert (shown.clock.overdue, shown.clock.due_at) == (False, 260)


@pytest.mark.parametrize(("venue", "out"), [(venues.CHANNEL, (0,)), (venues.CHAT, ())])
def test_in_a_chat_the_time_alone_never_makes_a_quick_player_forfeit(venue, out):
    table = game_of(RED, BLUE, pace=Pace.QUICK, venue=venue)
    for minute in range(6):
        table = take(take(table, 60 * minute, deadlines.warned), 60 * minute + 60)
    assert table.game.out == out


def test_a_lobby_outlives_a_change_to_a_faster_pace():
    table = take(lobby_of(RED, pace=Pace.RELAXED), 7200, lobby.choose, RED, Pace.LIVE)
    assert take(table, 7300).open


def test_the_second_half_of_a_double_tap_takes_no_hint():
    table = game_of(RED)
    table = take(table, 5, turns.roll, click(table), None, 0.7)
    with pytest.raises(Refused):
        take(table, 5.2, turns.take_hint, click(table), 0.7)
