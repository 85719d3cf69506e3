"""Games and their undo history in the database, with the last ones used kept in memory."""

import asyncio
import hashlib
import logging
import sqlite3
from collections import OrderedDict
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

from discord.utils import utcnow
from msgspec.json import decode, encode

from bot.errors import Refused
from bot.storage import format1
from bot.storage.database import Database
from bot.storage.erasing import DROP_UNUSED_CARDS, NotErased
from bot.storage.table import LogEntry, Party, Table, TableMeta, board_view
from engine import saves

log = logging.getLogger(__name__)

UNDO_STEPS = 200
CACHED_TABLES = 600
OFFER_DAYS = 30
KEPT_DAYS = 30
KEPT_EACH = 3  # steps for each user and channel
KEPT_SHOWN = 25
DAY = 86_400

_SNAPSHOTS = """
    SELECT id, guild, channel, games.body AS meta, snapshots.step, format, log, party, state, cards.body AS cards
    FROM games JOIN snapshots ON game = id LEFT JOIN cards ON hash = snapshots.cards"""

_DROPPED = "game IN (SELECT id FROM games WHERE channel = :channel) AND (step >= :since OR step < :before)"
_KEEP_LAST_STEPS = f"""
    INSERT OR REPLACE INTO kept_steps
    SELECT guild, channel, actor, :now, id, revision, games.body, last.step, format, log, party, state, cards.body
    FROM (SELECT * FROM snapshots WHERE {_DROPPED} AND actor != :user) AS last
    JOIN games ON game = id LEFT JOIN cards ON hash = last.cards
    WHERE last.step = (SELECT max(step) FROM snapshots WHERE game = last.game AND actor = last.actor)
    AND NOT EXISTS (
        SELECT 1 FROM kept_steps AS kept WHERE kept.channel = :channel AND kept.actor = last.actor
        AND (kept.id, kept.revision) > (last.game, last.revision))"""
_THIN_KEPT_STEPS = f"""
    DELETE FROM kept_steps WHERE rowid IN (SELECT row FROM (
        SELECT rowid AS row, row_number() OVER (PARTITION BY actor ORDER BY id DESC, revision DESC) AS place
        FROM kept_steps WHERE channel = :channel) WHERE place > {KEPT_EACH})"""


class DamagedSave(Refused):
    """The channel's saved game cannot be read. The message tells the players how to recover."""

    def __init__(self) -> None:
        super().__init__(
            "This channel's saved game cannot be read: it is damaged, or from a newer version of the bot. "
            "/horde undo goes back to the last good save; /horde start begins a new game."
        )


class Store:
    """Loads and saves each channel's game. Every step is kept as a snapshot, so that undo can return to it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._tables: OrderedDict[int, Table] = OrderedDict()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def lock(self, channel: int) -> asyncio.Lock:
        """Returns the lock that must be held while the channel's game is changed."""
        return self._locks.setdefault(channel, asyncio.Lock())

    async def table(self, channel: int) -> Table | None:
        if cached := self._tables.get(channel):
            if self._database.has_game(cached.id):
                return self._keep(cached)
            del self._tables[channel]  # It was deleted, perhaps by `horde forget`.
        if rows := await self._database.rows(
            f"{_SNAPSHOTS} WHERE channel = ? AND snapshots.step = games.step", channel
        ):
            loaded = await asyncio.to_thread(_read, rows[0])  # Its cards are read again, which takes a while.
            return self._keep(self._tables.get(channel, loaded))  # It may have moved on meanwhile.
        if await self._database.rows("SELECT 1 FROM games WHERE channel = ?", channel):
            raise DamagedSave
        return None

    async def at_step(self, table: Table, step: int) -> Table | None:
        rows = await self._database.rows(f"{_SNAPSHOTS} WHERE id = ? AND snapshots.step = ?", table.id, step)
        return await asyncio.to_thread(_read, rows[0]) if rows else None

    async def last_good(self, channel: int) -> Table | None:
        """The newest readable save before a damaged one."""
        earlier = f"{_SNAPSHOTS} WHERE channel = ? AND snapshots.step < games.step ORDER BY snapshots.step DESC"
        for row in await self._database.rows(f"{earlier} LIMIT 20", channel):
            try:
                return await asyncio.to_thread(_read, row)
            except DamagedSave:
                continue
        return None

    async def log(self, table: Table, last: int = UNDO_STEPS + 1) -> list[LogEntry]:
        """The `last` actions that led to `table`, oldest first."""
        rows = await self._database.rows(
            "SELECT log, format FROM snapshots WHERE game = ? AND step <= ? AND step > ? ORDER BY step",
            *(table.id, table.step, table.step - last),
        )
        return [_entry(row) for row in rows]

    async def undone(self, table: Table) -> list[LogEntry]:
        """The actions that were taken back and can still be redone, oldest first."""
        later = "SELECT log, format FROM snapshots WHERE game = ? AND step > ? ORDER BY step"
        return [_entry(row) for row in await self._database.rows(later, table.id, table.step)]

    async def kept(self, channel: int) -> dict[str, Table]:
        """Unfinished games as one of their players left them before another user dropped that step, each by a key."""
        found = {}
        newest = "SELECT * FROM kept_steps WHERE channel = ? ORDER BY id DESC, revision DESC LIMIT ?"
        for row in await self._database.rows(newest, channel, KEPT_SHOWN):
            with suppress(DamagedSave):
                found[f"{row['id']}.{row['revision']}"] = await asyncio.to_thread(_read, row)
        return {key: table for key, table in found.items() if not table.game.result}

    async def begin(self, table: Table, *, continues: int = 0) -> Table:
        """Puts a new game in place of the channel's old one, and gives it its id.

        If it `continues` an earlier game, the result of that one leaves the record.
        """
        saved = await _dump(table)

        def write(db: sqlite3.Connection) -> Table:
            _drop_steps(db, table, since=0, by=-1 if continues else table.meta.actor)
            db.execute("DELETE FROM results WHERE game = ?", (continues,))
            db.execute("DELETE FROM games WHERE channel = ?", (table.channel,))
            db.execute("DELETE FROM offers WHERE channel = ?", (table.channel,))
            added = db.execute(
                "INSERT INTO games (guild, channel, step, body) VALUES (?, ?, 0, '')", (table.guild, table.channel)
            )
            begun = replace(table, id=added.lastrowid or 0)
            _add_snapshot(db, begun, saved)
            _set_current_step(db, begun, record=True)
            return begun

        return self._keep(await self._database.transaction(write))

    async def append(self, before: Table, table: Table) -> None:
        """Saves the step after `before`. What had been undone can no longer be redone."""
        saved = await _dump(table)

        def write(db: sqlite3.Connection) -> None:
            _drop_steps(db, table, since=table.step, by=table.meta.actor)
            _set_current_step(db, table, record=bool(table.game.result or before.game.result))
            _add_snapshot(db, table, saved)

        await self._database.transaction(write)
        self._keep(table)

    async def restore(self, table: Table) -> None:
        """Makes a step of the history the present one."""
        await self._database.transaction(lambda db: _set_current_step(db, table, record=True))
        self._keep(table)

    async def forget(self, guild: int) -> None:
        """Erases all that is kept about a server. If any of it may be left, it refuses with the truth."""
        try:
            await self._database.forget(guild)
        except NotErased as error:
            log.warning("Server %s asked for its data to be deleted.\n%s", guild, error)
            raise Refused(
                "This server's data is deleted, but a file on the host's machine may still hold some of it. "
                "Please tell the bot's host: its log says what to do."
            ) from error
        finally:
            self._tables = OrderedDict((channel, t) for channel, t in self._tables.items() if t.guild != guild)

    async def tidy(self, keep_days: int) -> None:
        """Drops finished games, open menus and kept steps that are past their time. Unfinished games stay."""
        now = utcnow().timestamp()

        def drop(db: sqlite3.Connection) -> list[sqlite3.Row]:
            old = (now - keep_days * DAY,)
            dropped = db.execute("SELECT channel FROM games WHERE finished < ?", old).fetchall()
            db.execute("DELETE FROM games WHERE finished < ?", old)
            db.execute("DELETE FROM offers WHERE made < ?", (now - OFFER_DAYS * DAY,))
            db.execute("DELETE FROM kept_steps WHERE made < ?", (now - KEPT_DAYS * DAY,))
            db.execute(DROP_UNUSED_CARDS)
            return dropped

        for (channel,) in await self._database.transaction(drop):
            self._tables.pop(channel, None)

    def _keep(self, table: Table) -> Table:
        """Caches a table as the most recently used, and drops the oldest if there are too many."""
        self._tables[table.channel] = table
        self._tables.move_to_end(table.channel)
        if len(self._tables) > CACHED_TABLES:
            self._tables.popitem(last=False)
        return table


def _entry(row: sqlite3.Row) -> LogEntry:
    try:
        return decode(format1.log_entry(row["log"]) if row["format"] == 1 else row["log"], type=LogEntry)
    except (ValueError, LookupError, TypeError):
        return LogEntry("(This line of the log is damaged.)")


def _read(row: sqlite3.Row) -> Table:
    try:
        game = (format1.game if row["format"] == 1 else saves.load)(row["state"], row["cards"])
        meta, party = decode(row["meta"], type=TableMeta), decode(row["party"], type=Party)
        return Table(
            row["id"],
            row["guild"],
            row["channel"],
            row["step"],
            meta,
            party,
            _entry(row),
            game,
            board_view(game),
        )
    except Exception as error:  # Damage that still decodes can fail anywhere in the engine.
        log.warning("Step %s of the game in channel %s cannot be read: %r", row["step"], row["channel"], error)
        raise DamagedSave from error


def _drop_steps(db: sqlite3.Connection, table: Table, since: int, by: int) -> None:
    """Deletes the channel's steps from `since` on, and those too old to undo.

    If the last step of any user other than `by` is among them it is kept aside, so nobody can lose another's game.
    """
    values = {
        "channel": table.channel,
        "since": since,
        "before": table.step - UNDO_STEPS,
        "user": by,
        "now": utcnow().timestamp(),
    }
    if db.execute(_KEEP_LAST_STEPS, values).rowcount:
        db.execute(_THIN_KEPT_STEPS, values)
    db.execute(f"DELETE FROM snapshots WHERE {_DROPPED}", values)


async def _dump(table: Table) -> tuple[bytes, bytes]:
    """The game's cards and the rest of it, written in a thread and before the database is locked."""
    return await asyncio.to_thread(lambda: (saves.dump_cards(table.game), saves.dump(table.game)))


def _add_snapshot(db: sqlite3.Connection, table: Table, saved: tuple[bytes, bytes]) -> None:
    cards, state = saved
    digest = hashlib.sha256(cards).hexdigest()[:32]
    db.execute(  # Every time: a later version may write the same cards differently.
        """INSERT INTO cards VALUES (?, ?)
        ON CONFLICT (hash) DO UPDATE SET body = excluded.body WHERE body != excluded.body""",
        (digest, cards),
    )
    db.execute(
        "INSERT INTO snapshots VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(table.id, table.step, digest, encode(table.entry), encode(table.party), state),
            *(saves.FORMAT, table.meta.actor, table.meta.revision),
        ),
    )


def _set_current_step(db: sqlite3.Connection, table: Table, record: bool) -> None:
    """Makes the table's step the game's current one. With `record`, it updates the server's wins and losses too."""
    game = table.game
    moved = db.execute(
        "UPDATE games SET step = ?, body = ?, finished = ? WHERE id = ?",
        (table.step, encode(table.meta), utcnow().timestamp() if game.result else None, table.id),
    )
    if not moved.rowcount:
        raise Refused("This game has just been deleted.")
    if record and game.result:
        db.execute(
            "INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                table.id,
                table.guild,
                table.meta.setup.deck,
                game.rules.difficulty,
                game.result == "heroes",
                game.turn.number,
                table.meta.setup.strength,
                table.meta.setup.harder,
            ),
        )
    elif record:
        db.execute("DELETE FROM results WHERE game = ?", (table.id,))
