"""What a finished game leaves behind: results, names and ratings."""

from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from bot.storage import event_rows, ratings, skills
from bot.storage.sql import Sql
from bot.tables.outcome import History, settle, tally
from bot.tables.table import Award, Honour, Phase, Table

RANKED = "guild_id = :guild_id AND variant = :variant AND counts = 1 AND struck = 0"
"""The results that a server's rankings for one variant are made of."""


def record(sql: Sql, table: Table, finished_at: float) -> tuple[Award, ...]:
    """Write the outcome, within the write of the last move."""
    outcome = settle(table, _history(sql, table, finished_at))
    last = sql.value("SELECT max(sequence) FROM results WHERE guild_id IS ?", [table.scope_id])
    shared = {
        "game_id": table.id,
        "guild_id": table.scope_id,
        "variant": table.variant.id,
        "day": table.event and table.event.day and table.event.day.isoformat(),
        "finished_at": finished_at,
        "sequence": (last or 0) + 1,
    }
    lines = zip(outcome.results, outcome.awards, strict=True)
    sql.insert("results", (shared | result._asdict() | award._asdict() for result, award in lines))
    skills.write(sql, table)
    if table.scope_id is not None:
        people = (table.seats[at] for at in table.people)
        names = ({"user_id": p.user_id, "guild_id": table.scope_id, "name": p.name} for p in people)
        sql.insert("players", names, verb="INSERT OR IGNORE")
        ratings.write(sql, table.scope_id, table.variant.id, outcome.ratings)
    return tuple(outcome.awards)


def awards(sql: Sql, game_id: int) -> tuple[Award, ...]:
    statement = f"SELECT {', '.join(Award._fields)} FROM results WHERE game_id = ? ORDER BY seat"
    return tuple(
        Award(seat, honour and Honour(honour), rating, moved, bool(provisional))
        for seat, honour, rating, moved, provisional in sql.run(statement, [game_id])
    )


def with_context(sql: Sql, table: Table) -> Table:
    """Add what a result or a challenge says of other games."""
    if not table.event or not table.game or table.phase is not Phase.FINISHED:
        return _with_tally(sql, table)
    event, total = table.event, table.game.card.total
    if event.day:
        day = "results WHERE guild_id = ? AND day = ? AND NOT struck"
        ((ahead, among),) = sql.run(
            f"SELECT total(score > ?), count(score) FROM {day}",
            [total, table.scope_id, str(event.day)],
        )
        streak = event_rows.streak(sql, event.scope_id, table.host_id, event.day)
    else:
        ((ahead, among),) = sql.run(
            "SELECT total(total > ?), count(*) FROM games WHERE event_id = ?", [total, event.id]
        )
        streak = 0
    return replace(table, standing=(int(ahead) + 1, among), streak=streak)


def _with_tally(sql: Sql, table: Table) -> Table:
    """Add the head-to-head, up to this game, to a challenge or to the result of two people."""
    users = {table.seats[at].user_id or 0 for at in table.people} | set(table.awaited)
    duel = table.phase is Phase.FINISHED and len(users) == 2
    if not duel and not (table.challenge and table.phase is Phase.LOBBY):
        return replace(table, tally={}) if table.tally else table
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
    return replace(table, tally=tally(users, games))


def _history(sql: Sql, table: Table, at: float) -> History:
    if table.scope_id is None:
        return History()
    key = {"guild_id": table.scope_id, "variant": table.variant.id}
    users = [seat.user_id for seat in table.seats if seat.user_id is not None]
    own = f"SELECT max(+score) FROM results WHERE {RANKED} AND user_id = :user"
    bests = {user: sql.value(own, key | {"user": user}) for user in users}
    return History(
        sql.value(f"SELECT max(score) FROM results WHERE {RANKED}", key),
        {user: best for user, best in bests.items() if best is not None},
        ratings.of(sql, table.scope_id, table.variant.id, users),
        ratings.repeats(sql, table.scope_id, table.variant.id, users, at),
    )
