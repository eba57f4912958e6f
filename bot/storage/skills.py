"""What each person's choices cost, and how the computers were placed."""

from collections.abc import Mapping

from bot.storage.sql import Sql
from bot.storage.store import Store, reads, writes
from bot.tables.table import Table

SKILLED = "lost IS NOT NULL AND score IS NOT NULL AND NOT struck AND (counts OR day IS NOT NULL)"
"""The results that show skill: full cards without hints. An index has just these."""
LATEST, FEWEST = 20, 5
AVERAGE = "round(avg(round(10 * lost))) / 10"
"""Whole tenths add up alike in any order, so every screen has the same figure."""


class Skills(Store):
    @reads
    def noted(self, sql: Sql, game_id: int) -> bool:
        return bool(sql.value("SELECT max(judged) FROM results WHERE game_id = ?", [game_id]))

    @writes
    def note(self, sql: Sql, table: Table, losses: Mapping[int, float], *, final: bool) -> None:
        """Losses that were worked out without the chances to win are not final.

        Whoever made no choice has none.
        """
        for seat in table.people:
            sql.run(
                "UPDATE results SET lost = ?, judged = ? WHERE game_id = ? AND seat = ?",
                [losses.get(seat), 2 if final else 1, table.id, seat],
            )
        place_computers(sql, table)  # the first release did not


def place_computers(sql: Sql, table: Table) -> None:
    assert table.game
    places = table.game.places
    computers = (
        {"game_id": table.id, "seat": at, "level": seat.computer, "place": places[at]}
        for at, seat in enumerate(table.seats)
        if seat.computer
    )
    sql.insert("computer_places", computers, verb="REPLACE")
