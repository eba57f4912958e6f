"""Reading what a result or a challenge shows beyond its own table."""

from itertools import groupby
from operator import itemgetter

from bot.storage import badges, event_rows, profiles
from bot.storage.sql import Sql
from bot.storage.store import Store, reads
from bot.tables import parties
from bot.tables.outcome import tally
from bot.tables.parties import PartyGame
from bot.tables.recap import Award, Honour, Recap
from bot.tables.table import Phase, Table


class Recaps(Store):
    async def of(self, table: Table) -> Recap:
        """It costs no query unless the table is finished, or a challenge."""
        wanted = table.phase is Phase.FINISHED or (table.challenge and table.phase is Phase.LOBBY)
        return await self._read(table) if wanted else Recap()

    @reads
    def _read(self, sql: Sql, table: Table) -> Recap:
        rows = sql.run("SELECT * FROM results WHERE game_id = ? ORDER BY seat", [table.id])
        day, party = table.day, table.party
        latest = party and event_rows.latest_party_game(sql, party.id)
        party_over = bool(latest and latest.over)
        cup = event_rows.cup(sql, latest) if latest and latest.party.is_cup else None
        return Recap(
            awards=tuple(
                Award(row["seat"], row["honour"] and Honour(row["honour"]), *_RATING(row))
                for row in rows
            ),
            struck=any(row["struck"] for row in rows),
            walkover=any(row["people"] > 1 and not row["contested"] for row in rows),
            tally=_tally(sql, table),
            standing=None if cup else _standing(sql, table, party_over=party_over),
            party_over=party_over,
            streak=event_rows.streak(sql, day.scope_id, table.host_id, day.date) if day else 0,
            cup=cup,
            badges=badges.first_earned_in(sql, table.id),
            careers=profiles.careers(sql, table),
        )


_RATING = itemgetter("rating", "rating_moved", "provisional")


def _standing(sql: Sql, table: Table, *, party_over: bool) -> tuple[int, int] | None:
    if not table.event or not table.game:
        return None
    if isinstance(event := table.event, PartyGame):
        members = event_rows.members(sql, event.party.id)
        ranked = parties.placed([m for m in members if party_over or m.number <= event.number])
        own = (each.place for each in ranked if each.latest.user_id == table.host_id)
        return next(((place, len(ranked)) for place in own), None)
    ((ahead, among),) = sql.run(
        "SELECT total(score > ?), count(score) FROM results"
        " WHERE guild_id = ? AND day = ? AND NOT struck",
        [table.game.card.total, table.scope_id, str(event.date)],
    )
    return int(ahead) + 1, among


def _tally(sql: Sql, table: Table) -> dict[int, int]:
    """The head-to-head up to this game: of a challenge's people, or of a result's."""
    users = {table.seats[at].user_id or 0 for at in table.people} | set(table.awaited)
    if len(users) < 2:
        return {}
    theirs = (
        "SELECT game_id FROM results INDEXED BY results_by_user WHERE user_id = ? AND guild_id = ?"
    )
    rows = sql.run(
        f"SELECT game_id, user_id, place FROM results WHERE game_id IN "
        f"({' INTERSECT '.join([theirs] * len(users))})"
        " AND game_id <= ? AND contested AND NOT struck ORDER BY game_id",
        [*(each for user in users for each in (user, table.scope_id)), table.id],
    )
    games = ({user: place for _, user, place in game} for _, game in groupby(rows, itemgetter(0)))
    return tally(users, games)
