"""The bot's two connections: one for moves, and one for reads that may be slow."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from bot.errors import Busy, StorageError
from bot.storage import schema

Parameters = Sequence[Any] | Mapping[str, Any]
Statement = tuple[str, Parameters]
Rows = list[sqlite3.Row]

# In seconds. Together they leave a click the time to say that its move was not saved.
PATIENCE = 2.0
_WAIT_FOR_OTHER_PROGRAM = 0.5


def insertion(
    table: str, rows: Iterable[Mapping[str, Any]], verb: str = "INSERT"
) -> list[Statement]:
    """The statement, if any, that writes these like rows. Only the values may come from users."""
    if not (rows := list(rows)):
        return []
    marks = ", ".join([f"({', '.join('?' * len(rows[0]))})"] * len(rows))
    values = [value for row in rows for value in row.values()]
    return [(f"{verb} INTO {table} ({', '.join(rows[0])}) VALUES {marks}", values)]


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        locked = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
        raise (Busy if locked else StorageError)(str(error)) from error


def _atomically(connection: sqlite3.Connection, statements: Iterable[Statement]) -> list[Rows]:
    """A savepoint is a transaction of its own, or a part of the one that is open."""
    connection.execute("SAVEPOINT together")
    try:
        answers = [connection.execute(*statement).fetchall() for statement in statements]
        connection.execute("RELEASE together")
    except BaseException:
        connection.rollback()
        raise
    return answers


class Sql:
    """A connection on which each call is one hop to its thread."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, statement: str, parameters: Parameters = ()) -> Rows:
        with _translated():
            return list(await self._connection.execute_fetchall(statement, parameters))

    async def value(self, statement: str, parameters: Parameters = ()) -> Any:
        """The first column of the first row, or None."""
        rows = await self.run(statement, parameters)
        return rows[0][0] if rows else None

    async def run_all(self, statements: Iterable[Statement]) -> list[Rows]:
        """Run all of them or none, in one hop. Returns the rows of each.

        With a hop for each, a move kept the connection so long that 500 tables queued for it.
        aiosqlite has no public way to do this, which is why its version is capped.
        """
        connection: Any = self._connection
        with _translated():
            return list(await connection._execute(_atomically, connection._conn, statements))

    async def roll_back(self) -> None:
        await self._connection.rollback()


class Database:
    reader: Sql
    """For rankings and statistics. No move waits for it."""
    _writer: Sql

    def __init__(self, path: Path) -> None:
        self.path = path
        self.rewriting = asyncio.Lock()
        """Held while past results change, which takes more than one transaction's time."""
        self._turn = asyncio.Lock()
        self._opened = AsyncExitStack()
        self._claimed = False

    def claim(self) -> None:
        """Refuse a database that is foreign, newer or in use, and keep other bots off it."""
        if not self._claimed:
            schema.version_of(self.path, len(schema.migrations()))
            self._opened.callback(schema.claim(self.path).close)
            self._claimed = True

    async def open(self) -> None:
        self.claim()
        schema.migrate(self.path, schema.migrations())
        with schema.explained(self.path):
            self._writer = await self._connect(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                "PRAGMA secure_delete = ON"
            )
            self.reader = await self._connect("PRAGMA query_only = ON")

    async def close(self) -> None:
        await self._opened.aclose()
        self._claimed = False

    @asynccontextmanager
    async def alone(self, patience: float = PATIENCE) -> AsyncIterator[Sql]:
        """The moves' connection, all to oneself. Each call commits by itself."""
        try:
            if patience <= 0:
                raise TimeoutError
            async with asyncio.timeout(patience if self._turn.locked() else None):
                await self._turn.acquire()
        except TimeoutError:
            raise Busy("the database is too busy") from None
        try:
            yield self._writer
        finally:
            self._turn.release()

    @asynccontextmanager
    async def transaction(self, patience: float = PATIENCE) -> AsyncIterator[Sql]:
        async with self.alone(patience) as sql:
            try:
                await sql.run("BEGIN IMMEDIATE")
                yield sql
                await sql.run("COMMIT")
            except BaseException:
                await sql.roll_back()
                raise

    async def _connect(self, pragmas: str) -> Sql:
        connection = await self._opened.enter_async_context(
            aiosqlite.connect(self.path, isolation_level=None, timeout=_WAIT_FOR_OTHER_PROGRAM)
        )
        connection.row_factory = sqlite3.Row
        await connection.executescript(pragmas)
        return Sql(connection)
