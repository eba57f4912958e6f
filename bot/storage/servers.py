"""Each server's settings."""

from dataclasses import dataclass

from bot.rules import VARIANTS, Variant
from bot.rules.variants import DEFAULT_VARIANT
from bot.storage.database import Sql
from bot.tables.table import Pace


@dataclass(frozen=True, slots=True)
class ServerSettings:
    language: str | None = None
    """None lets each table speak the language of whoever starts it."""
    variant: Variant = DEFAULT_VARIANT
    pace: Pace = Pace.LIVE


async def load(sql: Sql, guild_id: int | None) -> ServerSettings:
    statement = "SELECT language, variant, pace FROM servers WHERE guild_id = ?"
    for language, variant, pace in await sql.run(statement, [guild_id]):
        return ServerSettings(language, VARIANTS[variant], Pace(pace))
    return ServerSettings()


async def save(sql: Sql, guild_id: int, settings: ServerSettings) -> None:
    await sql.run(
        "REPLACE INTO servers VALUES (?, ?, ?, ?)",
        [guild_id, settings.language, settings.variant.id, settings.pace],
    )
