"""What each person's choices cost, and how the computers were placed."""

from collections.abc import Collection

from bot.storage.sql import Sql
from bot.storage.store import Store, scans, writes
from bot.tables.table import Judged, Table

SKILLED = "lost IS NOT NULL AND score IS NOT NULL AND NOT struck AND (counts OR day IS NOT NULL)"
"""The results that show skill: full cards without hints. An index has just these."""
LATEST, FEWEST = 20, 5


class Skills(Store):
    @scans
    def waiting(
        self, sql: Sql, solved: Collection[str], contested: Collection[str], most: int
    ) -> list[int]:
        """Games that the tables of these variants can take further, the newest first."""
        wanted = [(Judged.NOT_YET, each) for each in solved] + [
            (Judged.WITHOUT_CHANCES, each) for each in contested
        ]
        statement = (
            "SELECT DISTINCT game_id FROM results INDEXED BY results_to_judge"
            " WHERE judged < 2 AND judged = ? AND variant = ? ORDER BY game_id DESC LIMIT ?"
        )
        return sorted(
            (each for key in wanted for each in sql.column(statement, [*key, most])), reverse=True
        )[:most]

    @scans
    def short_of_chances(self, sql: Sql) -> list[str]:
        """The variants with games that wait for their chances to win."""
        return sql.column(
            "SELECT DISTINCT variant FROM results INDEXED BY results_to_judge WHERE judged < 2 "
            "AND judged = 1"
        )

    @writes
    def note(self, sql: Sql, table: Table) -> None:
        write(sql, table)

    @writes
    def give_up(self, sql: Sql, game_id: int) -> None:
        sql.run("UPDATE results SET judged = 2 WHERE game_id = ?", [game_id])


def write(sql: Sql, table: Table) -> None:
    assert table.game
    for seat, lost in table.losses.items():
        sql.run(
            "UPDATE results SET lost = ?, judged = ? WHERE game_id = ? AND seat = ?",
            [lost, table.judged, table.id, seat],
        )
    places = table.game.places
    computers = (
        {"game_id": table.id, "seat": at, "level": seat.computer, "place": places[at]}
        for at, seat in enumerate(table.seats)
        if seat.computer
    )
    sql.insert("computer_places", computers, verb="REPLACE")


def losses(sql: Sql, game_id: int) -> dict[int, float]:
    return dict(
        map(
            tuple,
            sql.run(
                "SELECT seat, lost FROM results WHERE game_id = ? AND lost NOT NULL", [game_id]
            ),
        )
    )
