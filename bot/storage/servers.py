"""Each server's settings, and what a chat remembers in their place."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from datetime import date, tzinfo
from pathlib import Path

from bot.rules import VARIANTS, Variant
from bot.rules.variants import DEFAULT_VARIANT
from bot.storage import schema
from bot.storage.sql import Sql
from bot.storage.store import Store, reads, writes
from bot.tables import calendar
from bot.tables.table import Pace


@dataclass(frozen=True, slots=True)
class ServerSettings:
    language: str | None = None
    """None lets each table speak the language of whoever starts it."""
    variant: Variant = DEFAULT_VARIANT
    pace: Pace = Pace.LIVE
    timezone: str = "UTC"
    channel_id: int | None = None
    """Where the day's results are posted."""
    post_failed: bool = False

    @property
    def zone(self) -> tzinfo:
        return calendar.zone(self.timezone)


class Servers(Store):
    @reads
    def load(self, sql: Sql, scope_id: int | None) -> ServerSettings:
        return settings(sql, scope_id)

    @writes
    def change(
        self,
        sql: Sql,
        scope_id: int,
        edit: Callable[[ServerSettings], ServerSettings],
        excused: Iterable[date] = (),
    ) -> ServerSettings:
        """The days that outages took are written down first, since another zone would move them."""
        excused = {*excused, *excused_days(sql, scope_id)}
        changed = edit(settings(sql, scope_id))
        _save(sql, scope_id, changed)
        days = ({"guild_id": scope_id, "day": day.isoformat()} for day in excused)
        sql.insert("excused_days", days, "REPLACE")
        return changed


def settings(sql: Sql, scope_id: int | None) -> ServerSettings:
    statement = f"SELECT {', '.join(each.name for each in fields(ServerSettings))} FROM servers"
    for language, variant, pace, *rest in sql.run(f"{statement} WHERE guild_id = ?", [scope_id]):
        return ServerSettings(language, VARIANTS[variant], Pace(pace), *rest)
    return ServerSettings()


def remember(sql: Sql, scope_id: int, variant: Variant, pace: Pace | None = None) -> None:
    """A chat has no settings to change, so its last game sets its defaults."""
    old = settings(sql, scope_id)
    _save(sql, scope_id, replace(old, variant=variant, pace=pace or old.pace))


def _save(sql: Sql, scope_id: int, new: ServerSettings) -> None:
    row = {each.name: getattr(new, each.name) for each in fields(new)}
    sql.insert("servers", [row | {"guild_id": scope_id, "variant": new.variant.id}], "REPLACE")


def excused_days(sql: Sql, scope_id: int) -> set[date]:
    """Those that break no streak."""
    named = sql.column("SELECT day FROM excused_days WHERE guild_id = ?", [scope_id])
    outages = sql.run("SELECT began, ended FROM outages WHERE guild_id IN (0, ?)", [scope_id])
    lost = calendar.days_lost(map(tuple, outages), settings(sql, scope_id).zone)
    return {*map(date.fromisoformat, named), *lost}


def post_channels(path: Path) -> list[tuple[int, int, bool]]:
    """Each server that posts, its channel, and whether the last post failed: for the doctor."""
    if schema.version_of(path, len(schema.migrations())) < len(schema.migrations()):
        return []
    with schema.explained(path), schema.existing(path) as connection:
        statement = (
            "SELECT guild_id, channel_id, post_failed FROM servers WHERE channel_id NOT NULL"
        )
        return connection.execute(statement).fetchall()
