"""Parties, their games and their members."""

from bot.errors import Denied, Refused
from bot.rules.dice import Luck
from bot.storage import event_rows, events, jobs, servers
from bot.storage.sql import Sql
from bot.storage.store import reads, writes
from bot.tables import parties
from bot.tables.jobs import CallToParty, ClosePartyGame, Delete, Replace, Show, ShowFirst, Subject
from bot.tables.now import Now
from bot.tables.parties import Member, Party, PartyGame
from bot.tables.table import Table
from bot.tables.venues import is_own_chat


class PartyStore(events.EventStore):
    @writes
    def add(self, sql: Sql, party: Party, luck: Luck, now: Now, token: str) -> None:
        if event_rows.party_games(sql, "channel_id = ? AND NOT over", [party.channel_id]):
            raise Refused(Denied.PARTY_RUNS)
        sql.insert("parties", [{name: getattr(party, name) for name in event_rows.PARTY_COLUMNS}])
        _open_game(sql, party, 1, luck, now)
        if is_own_chat(party.chat, party.scope_id):
            servers.remember(sql, party.scope_id, party.variant)
        jobs.add(sql, ShowFirst(Subject.PARTY, party.id, token))

    @reads
    def latest(self, sql: Sql, party_id: int) -> PartyGame:
        """The party's running game or, once it is over, its last."""
        return event_rows.latest_party_game(sql, party_id)

    @reads
    def game(self, sql: Sql, event_id: int) -> PartyGame:
        return _game(sql, event_id)

    @reads
    def running(self, sql: Sql) -> list[Party]:
        return [game.party for game in event_rows.party_games(sql, "NOT over")]

    @reads
    def members(self, sql: Sql, party_id: int) -> list[Member]:
        return event_rows.members(sql, party_id)

    @writes
    def admit(self, sql: Sql, game: PartyGame, now: Now, table: Table) -> None:
        if _game(sql, game.id).left(now) <= 0:
            raise Refused(Denied.PARTY_OVER)
        others = sql.value(
            "SELECT count(DISTINCT host_id) FROM party_games JOIN games USING (event_id)"
            " WHERE party_id = ? AND host_id != ?",
            [game.party.id, table.host_id],
        )
        if others >= parties.MOST_MEMBERS:
            raise Refused(Denied.PARTY_FULL, most=parties.MOST_MEMBERS)
        events.admit(sql, game, table, Refused(Denied.PARTY_USED))

    @writes
    def end(self, sql: Sql, party_id: int, now: Now) -> ClosePartyGame:
        """Make the running game the last, and let its time be up. The job closes it."""
        game = event_rows.latest_party_game(sql, party_id)
        sql.run("UPDATE parties SET games = ? WHERE id = ?", [game.number, party_id])
        _cut_short(sql, game, now)
        jobs.add(sql, job := ClosePartyGame(game.id))
        return job

    @writes
    def finish(self, sql: Sql, game: PartyGame, luck: Luck, now: Now) -> list[int]:
        """Gives the cards that must be closed first. With none, the next game opens, if any.

        Doing it twice changes nothing.
        """
        _cut_short(sql, game, now)
        if events.finish(sql, game.id):
            party = _game(sql, game.id).party  # it may have been ended meanwhile
            cards = event_rows.members(sql, party.id)
            played = any(each.rounds for each in cards if each.number == game.number)
            if game.number < party.games and played:
                jobs.add(sql, CallToParty(_open_game(sql, party, game.number + 1, luck, now)))
            elif party.message_id and any(each.rounds for each in cards):
                jobs.add(sql, Replace(Subject.PARTY, party.id, party.message_id))
            event_rows.award_titles(sql, party.id)
            jobs.add(sql, Show(Subject.PARTY, party.id))
        return events.open_games(sql, game.id)

    @writes
    def note_message(self, sql: Sql, party_id: int, message_id: int) -> None:
        party = event_rows.latest_party_game(sql, party_id).party
        sql.run("UPDATE parties SET message_id = ? WHERE id = ?", [message_id, party_id])
        if party.message_id and party.message_id != message_id:
            jobs.add(sql, Delete(None if party.chat else party.channel_id, party.message_id))


def _game(sql: Sql, event_id: int) -> PartyGame:
    return event_rows.party_games(sql, "event_id = ?", [event_id])[0]


def _open_game(sql: Sql, party: Party, number: int, luck: Luck, now: Now) -> int:
    event_id = events.insert(sql, party.scope_id, party.variant, luck)
    row = [event_id, party.id, number, now.play + 60 * party.minutes]
    sql.run("INSERT INTO party_games VALUES (?, ?, ?, ?)", row)
    jobs.add(sql, ClosePartyGame(event_id))
    return event_id


def _cut_short(sql: Sql, game: PartyGame, now: Now) -> None:
    statement = "UPDATE party_games SET ends_at = min(ends_at, ?) WHERE event_id = ?"
    sql.run(statement, [now.play, game.id])
