"""The SQLite file: its schema, its migrations, and transactions that are on disk when they return."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import monotonic
from typing import TypeVar

from bot.storage import erasing

T = TypeVar("T")
log = logging.getLogger(__name__)

LOCK_SECONDS = 2.0  # how long to wait for another process's write
REST = 9  # between two rewrites of the file, in times as long as the first one took

# Entry n takes the schema from version n to n + 1. Add entries; never edit a released one.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT, guild INTEGER NOT NULL, channel INTEGER NOT NULL UNIQUE,
            step INTEGER NOT NULL, finished REAL, body BLOB NOT NULL)""",
        "CREATE INDEX finished_games ON games (finished) WHERE finished IS NOT NULL",
        "CREATE TABLE cards (hash TEXT PRIMARY KEY, body BLOB NOT NULL)",
        """CREATE TABLE snapshots (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, step INTEGER NOT NULL,
            cards TEXT NOT NULL, log BLOB NOT NULL, party BLOB NOT NULL, state BLOB NOT NULL,
            PRIMARY KEY (game, step))""",
        "CREATE INDEX snapshot_cards ON snapshots (cards)",
        """CREATE TABLE results (
            game INTEGER PRIMARY KEY, guild INTEGER NOT NULL, deck TEXT NOT NULL, difficulty TEXT NOT NULL,
            won INTEGER NOT NULL, turns INTEGER NOT NULL)""",
        "CREATE INDEX guild_results ON results (guild)",
        """CREATE TABLE offers (
            id INTEGER PRIMARY KEY AUTOINCREMENT, guild INTEGER NOT NULL, channel INTEGER NOT NULL,
            made REAL NOT NULL, body BLOB NOT NULL)""",
        "CREATE INDEX channel_offers ON offers (channel)",
        """CREATE TABLE decks (
            guild INTEGER NOT NULL, name TEXT NOT NULL COLLATE NOCASE, owner INTEGER NOT NULL, body BLOB NOT NULL,
            PRIMARY KEY (guild, name))""",
        """CREATE TABLE defaults (
            guild INTEGER NOT NULL, setting TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (guild, setting))""",
        """CREATE TABLE recent_cards (
            guild INTEGER NOT NULL, user INTEGER NOT NULL, names TEXT NOT NULL, PRIMARY KEY (guild, user))""",
    ),
    (  # Each row says which format it is in, and one of an older format is upgraded as it is read.
        "ALTER TABLE snapshots ADD COLUMN format INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE offers ADD COLUMN format INTEGER NOT NULL DEFAULT 1",
        """CREATE TABLE hero_decks (
            guild INTEGER NOT NULL, user INTEGER NOT NULL, name TEXT NOT NULL COLLATE NOCASE,
            picked INTEGER NOT NULL, body BLOB NOT NULL, PRIMARY KEY (guild, user, name))""",
    ),
    (  # Each player's last step outlasts what other players do to the history.
        "ALTER TABLE snapshots ADD COLUMN actor INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE snapshots ADD COLUMN revision INTEGER NOT NULL DEFAULT 0",
        """CREATE TABLE kept_steps (
            guild INTEGER NOT NULL, channel INTEGER NOT NULL, actor INTEGER NOT NULL, made REAL NOT NULL,
            id INTEGER NOT NULL, revision INTEGER NOT NULL, meta BLOB NOT NULL, step INTEGER NOT NULL,
            format INTEGER NOT NULL, log BLOB NOT NULL, party BLOB NOT NULL, state BLOB NOT NULL, cards BLOB,
            PRIMARY KEY (channel, id, revision, actor))""",
    ),
    (  # The record knows the strength that a game was set for, and how many steps harder it was.
        "ALTER TABLE results ADD COLUMN strength TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE results ADD COLUMN harder INTEGER NOT NULL DEFAULT 0",
    ),
)


class NewerDatabase(Exception):
    """The file was written by a later version, and is left as it is."""


class Database:
    """The bot's SQLite connection. One thread does all its work, a whole transaction at a time."""

    _connection: sqlite3.Connection
    _reader: sqlite3.Connection  # for `has_game`

    def __init__(self, path: Path) -> None:
        self.path = path
        self._thread = ThreadPoolExecutor(1, "database")
        self._erasing = asyncio.Lock()
        self._to_forget: set[int] = set()
        self._next_erasure: asyncio.Task[dict[Path, sqlite3.Error]] | None = None
        self._rested_at = 0.0

    async def open(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._reader = sqlite3.connect(self.path, timeout=LOCK_SECONDS)
        self._connection = await self._run(lambda: sqlite3.connect(self.path, LOCK_SECONDS, isolation_level=None))
        self._connection.row_factory = sqlite3.Row
        try:
            version = await self._run(lambda: self._version(self._connection))
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
                await self.rows(f"PRAGMA {pragma}")
            if version < len(MIGRATIONS):
                await self.transaction(self._migrate)
                # Earlier versions left deleted rows in the file.
                if version and (faults := await self._wipe_deleted_rows()):
                    log.warning("%s may still hold rows that were deleted: %s", self.path, faults[self.path])
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        self._reader.close()
        await self._run(self._connection.close)

    async def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        """Runs one statement, as a transaction of its own."""
        return await self._run(lambda: self._connection.execute(sql, values).fetchall())

    async def transaction(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Commits everything that `work` does, or nothing if it raises. Every table waits for it, so keep it short."""

        def whole() -> T:
            with self._connection as db:
                db.execute("BEGIN IMMEDIATE")
                return work(db)

        return await self._run(whole)

    async def _run(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    def has_game(self, game: int) -> bool:
        """Whether a game is still there, which another process can change. It does not wait for any write."""
        return bool(self._reader.execute("SELECT 1 FROM games WHERE id = ?", (game,)).fetchall())

    async def forget(self, guild: int, backups: Iterable[Path] = ()) -> None:
        """Erases a server from the database, from the copies in its folder and from `backups`.

        It raises NotErased if the server's rows are deleted but a file may still hold some of them.
        """
        self._to_forget.add(guild)
        self._next_erasure = self._next_erasure or asyncio.create_task(self._erase())
        faults = await asyncio.shield(self._next_erasure)
        if faults := faults | await asyncio.to_thread(erasing.erase_copies, backups, [guild]):
            raise erasing.NotErased(faults)

    async def _erase(self) -> dict[Path, sqlite3.Error]:
        """Erases all the servers that have asked by now. It rests between times, because every table waits for it."""
        async with self._erasing:
            await asyncio.sleep(self._rested_at - monotonic())
            servers, self._to_forget, self._next_erasure = self._to_forget, set(), None
            await self._run(lambda: erasing.delete(self.path, servers))
            faults = await self._wipe_deleted_rows()
            return faults | await asyncio.to_thread(erasing.erase_copies, erasing.copies_beside(self.path), servers)

    async def _wipe_deleted_rows(self) -> dict[Path, sqlite3.Error]:
        """Leaves no trace in the database of any row that was ever deleted, or returns why it could not."""
        try:
            began = monotonic()
            await self._run(lambda: erasing.rewrite(self.path))
            self._rested_at = monotonic() + REST * (monotonic() - began)
            await asyncio.to_thread(erasing.empty_log, self.path)
        except sqlite3.Error as error:
            return {self.path: error}
        return {}

    def _version(self, db: sqlite3.Connection) -> int:
        ((version,),) = db.execute("PRAGMA user_version")
        if version > len(MIGRATIONS):
            raise NewerDatabase(
                f"{self.path} was written by a newer version of Horde (schema {version}; this one knows "
                f"{len(MIGRATIONS)}). It has not been touched. Upgrade Horde, or restore an older backup."
            )
        return int(version)

    def _migrate(self, db: sqlite3.Connection) -> None:
        for statements in MIGRATIONS[self._version(db) :]:  # read again: another shard may have done it
            for statement in statements:
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
