"""Each server's settings."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.rules import VARIANTS, Variant
from bot.rules.variants import DEFAULT_VARIANT
from bot.storage.sql import Sql
from bot.storage.store import Store, reads, writes
from bot.tables.table import Pace


@dataclass(frozen=True, slots=True)
class ServerSettings:
    language: str | None = None
    """None lets each table speak the language of whoever starts it."""
    variant: Variant = DEFAULT_VARIANT
    pace: Pace = Pace.LIVE


class Servers(Store):
    @reads
    def load(self, sql: Sql, guild_id: int | None) -> ServerSettings:
        return _load(sql, guild_id)

    @writes
    def change(
        self, sql: Sql, guild_id: int, edit: Callable[[ServerSettings], ServerSettings]
    ) -> ServerSettings:
        settings = edit(_load(sql, guild_id))
        sql.run(
            "REPLACE INTO servers VALUES (?, ?, ?, ?)",
            [guild_id, settings.language, settings.variant.id, settings.pace],
        )
        return settings


def _load(sql: Sql, guild_id: int | None) -> ServerSettings:
    statement = "SELECT language, variant, pace FROM servers WHERE guild_id = ?"
    for language, variant, pace in sql.run(statement, [guild_id]):
        return ServerSettings(language, VARIANTS[variant], Pace(pace))
    return ServerSettings()
