"""What a finished game leaves behind: results, records and rating changes."""

from typing import Any

from bot.rules.game import Game
from bot.rules.rows import FIVE_ALIKE
from bot.storage import ratings
from bot.storage.database import Sql, insertion
from bot.tables.ratings import Finish, Rating, rate
from bot.tables.table import Award, Honour, Kind, Table

RANKED = "guild_id = :guild_id AND variant = :variant AND counts = 1 AND struck = 0"
"""The results that a server's rankings for one variant are made of."""


async def record(sql: Sql, table: Table, now: float) -> tuple[Award, ...]:
    """Write the results and the new ratings, inside the transaction of the last move."""
    assert table.game
    last = await sql.value(
        "SELECT max(sequence) FROM results WHERE guild_id IS ?", [table.guild_id]
    )
    shared = {"finished_at": now, "sequence": (last or 0) + 1}
    rows = [_result(table, table.game, seat) | shared for seat in table.people]
    if table.guild_id is not None:
        names = (
            {"user_id": seat.user_id, "guild_id": table.guild_id, "name": seat.name}
            for seat in table.seats
            if not seat.computer
        )
        await sql.run_all(insertion("players", names, verb="REPLACE"))
        if rows[0]["counts"]:
            await _honour(sql, rows)
            await _rate(sql, table.guild_id, table, rows)
    await sql.run_all(insertion("results", rows))
    return await awards(sql, table.id)


async def awards(sql: Sql, game_id: int) -> tuple[Award, ...]:
    rows = await sql.run(
        "SELECT seat, honour, rating, rating_moved, provisional FROM results"
        " WHERE game_id = ? ORDER BY seat",
        [game_id],
    )
    return tuple(
        Award(seat, honour and Honour(honour), rating, moved, bool(provisional))
        for seat, honour, rating, moved, provisional in rows
    )


def _result(table: Table, game: Game, seat: int) -> dict[str, Any]:
    card, forfeited = game.cards[seat], seat in game.out
    scored = (move for move in game.moves if move.seat == seat and move.entry)
    return {
        "game_id": table.id,
        "seat": seat,
        "user_id": table.seats[seat].user_id,
        "guild_id": table.guild_id,
        "variant": table.variant.id,
        "day": table.day and table.day.isoformat(),
        "counts": table.kind is not Kind.DAILY and not table.hinted,
        "people": len(table.people),
        "contested": table.contested,
        "place": game.places[seat],
        "won": table.contested and seat in game.winners,
        "forfeited": forfeited,
        "score": card.total if card.full and not forfeited else None,
        "upper_bonus": card.upper_bonus,
        "yahtzees": sum(bool(FIVE_ALIKE.match(move.dice)) for move in scored),
        **dict.fromkeys(("honour", "rating", "rating_moved", "provisional")),
    }


async def _honour(sql: Sql, rows: list[dict[str, Any]]) -> None:
    """A first score beats nothing, and earns no honour."""
    scored = [row for row in rows if row["score"] is not None]
    best = f"SELECT max(score) FROM results WHERE {RANKED}"
    to_beat = await sql.value(best, rows[0])
    for row in scored:
        own = await sql.value(
            f"SELECT max(+score) FROM results WHERE {RANKED} AND user_id = :user_id", row
        )
        highest = row["score"] == max(other["score"] for other in scored)
        if highest and to_beat is not None and row["score"] > to_beat:
            row["honour"] = Honour.RECORD
        elif own is not None and row["score"] > own:
            row["honour"] = Honour.BEST


async def _rate(sql: Sql, guild_id: int, table: Table, rows: list[dict[str, Any]]) -> None:
    people = [Finish(row["user_id"], row["place"], row["forfeited"]) for row in rows]
    users = [person.user_id for person in people]
    before = await ratings.of(sql, guild_id, table.variant.id, users)
    after = rate(before, people, contested=table.contested)
    await ratings.write(sql, guild_id, table.variant.id, after)
    for row in rows:
        if new := after.get(row["user_id"]):
            moved = new.shown - before.get(row["user_id"], Rating()).shown
            row.update(rating=new.shown, rating_moved=moved, provisional=new.provisional)
