"""Challenges and rematches: lobbies for named people, which begin when all have accepted."""

from collections.abc import Mapping
from dataclasses import replace

from bot.errors import Denied, Refused
from bot.tables import lobby, turns
from bot.tables.now import Now
from bot.tables.table import Guest, Phase, Seat, Table


def issue(table: Table, guests: Mapping[int, str]) -> Table:
    """Turn a new lobby into a challenge to these people, given with their names."""
    named = {table.host_id: table.seats[0].name, **guests}
    return replace(table, challenge=True, guests={key: Guest(name) for key, name in named.items()})


def accept(table: Table, now: Now, person: Seat, salt: str) -> Table:
    assert person.user_id is not None
    if table.phase is Phase.LOBBY and table.seat_of(person.user_id) is not None:
        raise Refused(Denied.IN_ALREADY)
    _check_invited(table, person.user_id)
    return _begin_if_complete(lobby.join(table, now, person), salt)


def decline(table: Table, now: Now, user_id: int, salt: str) -> Table:
    """The host withdraws it for all. Anybody else only for themselves, also after accepting."""
    if table.phase is Phase.LOBBY and user_id == table.host_id:
        return replace(table, phase=Phase.CANCELLED)
    if table.phase is Phase.PLAYING and table.seat_of(user_id) is not None:
        raise Refused(Denied.BEGUN_WITH)
    _check_invited(table, user_id)
    seats = tuple(seat for seat in table.seats if seat.user_id != user_id)
    guests = {key: guest for key, guest in table.guests.items() if key != user_id}
    table = replace(table, seats=seats, guests=guests)
    return (
        _begin_if_complete(table, salt) if table.reserved else replace(table, phase=Phase.DECLINED)
    )


def leave(table: Table, now: Now, user_id: int, salt: str) -> Table:
    """Leave any table. To leave a challenge that has not begun is to decline it."""
    if table.challenge and table.phase is Phase.LOBBY:
        return decline(table, now, user_id, salt)
    return turns.leave(table, now, user_id)


def _check_invited(table: Table, user_id: int) -> None:
    if table.phase is not Phase.LOBBY or not table.challenge:
        raise Refused(Denied.STALE)
    if user_id not in table.reserved:
        raise Refused(Denied.NOT_INVITED)


def _begin_if_complete(table: Table, salt: str) -> Table:
    return table if table.awaited else lobby.deal(table, salt)
