"""A cup's entries: who is in, their seeds, and who has lost."""

from bot.errors import Denied, Refused
from bot.storage import event_rows, ratings
from bot.storage.sql import Sql
from bot.tables.cups import MOST_ENTRIES, Cup
from bot.tables.parties import PartyGame
from bot.tables.ratings import Rating
from bot.tables.table import Seat


def enter(sql: Sql, game: PartyGame, person: Seat) -> None:
    cup = _taking_entries(sql, game)
    if cup.entry_of(person.user_id or 0):
        return
    if len(cup.entries) >= MOST_ENTRIES:
        raise Refused(Denied.CUP_FULL, most=MOST_ENTRIES)
    who = {"user_id": person.user_id, "name": person.name, "username": person.username}
    sql.insert("cup_entries", [{"party_id": game.party.id} | who])


def withdraw(sql: Sql, game: PartyGame, user_id: int) -> None:
    _taking_entries(sql, game)
    sql.run("DELETE FROM cup_entries WHERE party_id = ? AND user_id = ?", [game.party.id, user_id])


def seed(sql: Sql, game: PartyGame) -> None:
    """By rating. Of two who are level, the first to enter is the better seed."""
    party, users = game.party, [entry.user_id for entry in _taking_entries(sql, game).entries]
    if len(users) < 2:
        raise Refused(Denied.CUP_TOO_SMALL)
    rated = ratings.of(sql, party.scope_id, party.variant.id, users)
    users.sort(key=lambda user_id: -rated.get(user_id, Rating()).shown)
    for number, user_id in enumerate(users, start=1):
        statement = "UPDATE cup_entries SET seed = ? WHERE party_id = ? AND user_id = ?"
        sql.run(statement, [number, party.id, user_id])


def advance(sql: Sql, game: PartyGame) -> tuple[int, int] | None:
    """Put a round's losers out. Gives the next round, if there is one, and how many play in it."""
    if game.party.called_off:
        return None
    for entry in event_rows.cup(sql, game).losers():
        statement = "UPDATE cup_entries SET out_in = ? WHERE party_id = ? AND user_id = ?"
        sql.run(statement, [game.number, game.party.id, entry.user_id])
    return event_rows.cup(sql, game).next_round()


def _taking_entries(sql: Sql, game: PartyGame) -> Cup:
    cup = event_rows.cup(sql, event_rows.latest_party_game(sql, game.party.id))
    if not cup.game.party.is_cup:
        raise Refused(Denied.MALFORMED)
    if cup.game.over:
        raise Refused(Denied.CUP_OVER)
    if cup.bracket:
        raise Refused(Denied.CUP_BEGUN)
    return cup
