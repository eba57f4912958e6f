"""The steps of a lobby and of a turn, by their values."""

import pytest

from bot.errors import Denied, Refused
from bot.rules.computers import Level
from bot.tables import access, lobby, modes, turns
from bot.tables.table import Phase
from bot.tables.transition import Change
from tests.support.tables import BLUE, GREEN, RED, at, click, game_of, lobby_of, seat, take


def refusal(*step, **named):
    with pytest.raises(Refused) as refused:
        take(*step, **named)
    return refused.value.reason


def test_who_may_not_join():
    open_lobby = lobby_of(RED, BLUE)
    for table, reason in [
        (lobby_of(RED, GREEN), Denied.ALREADY_SEATED),
        (lobby_of(RED, 4, 5, 6, 7), Denied.TABLE_FULL),
        (take(open_lobby, 0, lobby.reserve, RED, {4: ""}), Denied.RESERVED),
        (take(lobby_of(RED, GREEN), 0, lobby.remove, RED, GREEN), Denied.REMOVED),
        (game_of(RED, BLUE), Denied.BEGUN_WITHOUT),
    ]:
        assert refusal(table, 0, lobby.join, seat(GREEN)) is reason
    assert take(open_lobby, 0, lobby.join, seat(GREEN)).seat_of(GREEN) == 2


def test_a_guest_may_start_once_the_host_has_been_silent_for_a_turn():
    table = lobby_of(RED, BLUE)
    assert refusal(table, 299, lobby.begin, BLUE, "1") is Denied.HOST_STARTS
    assert take(table, 300, lobby.begin, BLUE, "1").phase is Phase.PLAYING


def test_a_click_for_another_moment_or_by_another_person_is_refused():
    table = game_of(RED, BLUE)
    rolled = take(table, 1, turns.roll, click(table), None, 0)
    assert refusal(rolled, 2, turns.score, click(table), "chance") is Denied.STALE
    assert refusal(table, 2, turns.score, click(table, BLUE), "chance") is Denied.NOT_YOUR_TURN
    assert refusal(table, 2, turns.score, click(table, GREEN), "chance") is Denied.NOT_SEATED


def test_a_score_brings_the_computers_turn_and_says_that_a_turn_ended():
    table = game_of(RED, Level.EASY, BLUE)
    held = take(table, 1, turns.hold, click(table), 0, held=True)
    scored = take(held, 2, turns.score, click(held), "chance")
    assert ([len(card.entries) for card in scored.game.cards], scored.game.seat) == ([1, 1, 0], 2)
    assert (Change(table, held).turn_ended, Change(held, scored).turn_ended) == (False, True)
    assert (held.revision - table.revision, scored.revision - held.revision) == (1, 1)
    assert take(scored, 3) is scored


@pytest.mark.parametrize(
    ("mode", "hints", "others_see"),
    [(modes.TABLE, True, True), (modes.SOLO, True, False), (modes.DAILY, False, True)],
)
def test_a_mode_says_who_gets_hints_and_who_may_look(mode, hints, others_see):
    table = game_of(RED, played=13, mode=mode)
    try:
        seen = access.unsealed(table, BLUE, table.scope_id, at(0))
    except Refused:
        seen = None
    assert (turns.hints_allowed(table), seen is table.game) == (hints, others_see)


def test_a_reserved_seat_is_held_against_computers_and_for_a_host_who_steps_out():
    table = take(lobby_of(RED, *[Level.EASY] * 3), 0, lobby.reserve, RED, {BLUE: "B"})
    assert refusal(table, 0, lobby.add_computer, RED, Level.EASY, 4) is Denied.SEATS_HELD
    assert refusal(table, 0, lobby.reserve, RED, {BLUE: "B", GREEN: "G"}) is Denied.SEATS_HELD
    table = take(take(table, 0, lobby.join, seat(BLUE)), 0, lobby.leave, RED)
    assert refusal(table, 0, lobby.add_computer, BLUE, Level.EASY, 4) is Denied.SEATS_HELD
    assert take(table, 0, lobby.join, seat(RED)).seat_of(RED) == 4
