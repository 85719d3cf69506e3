"""Games are on disk before the reply, and survive a failing disk, damaged saves and migrations."""

import sqlite3
from contextlib import closing

import pytest

from bot.storage import database, store
from bot.storage.database import Database, NewerDatabase
from engine import saves
from tests.bot.harness import words

REST = "60 Zombie Token"


@pytest.fixture
def disk(table):
    """Another connection to the bot's database."""
    with closing(sqlite3.connect(table.env.bot.settings.database, isolation_level=None)) as connection:
        yield connection


async def test_an_action_is_on_disk_before_its_reply_goes_out(table, disk):
    await table.deal("gargoyle", REST)
    steps = []

    def on_event(event, payload):
        if event == "MESSAGE_CREATE":
            steps.extend(disk.execute("SELECT step FROM games").fetchone())

    table.env.backend.subscribers.append(on_event)
    await table.accept("damage", amount=1)
    assert steps == [1]


async def test_a_locked_database_changes_nothing(table, disk):
    await table.deal("gargoyle", REST)
    await table.env.bot.database.rows("PRAGMA busy_timeout = 20")
    disk.execute("BEGIN IMMEDIATE")
    assert "database is locked" in await table.refuse("damage", amount=1)
    disk.rollback()
    assert (await table.do("damage", amount=2))["library"] == 58


async def test_a_full_disk_changes_nothing(table):
    await table.deal("gargoyle", REST)
    await table.env.bot.database.rows("PRAGMA max_page_count = 1")  # SQLite keeps it at the present size
    done = 0
    while not (reply := await table.send("damage", amount=1)).ephemeral:
        done += 1
    assert "disk is full" in words(reply)
    before = await table.state()
    await table.restart()
    assert await table.state() == before
    assert before["library"] == 60 - done


@pytest.mark.parametrize("damage", ["state = x'00ff'", "state = '{}'", "party = 'null'", "cards = 'lost'"])
async def test_a_damaged_save_harms_no_other_game_and_undo_recovers(table, disk, damage):
    await table.deal("gargoyle", REST)
    await table.do("damage", amount=1)
    await table.do("damage", amount=2)
    broken = table.channel
    disk.execute(f"UPDATE snapshots SET {damage} WHERE step = 2")
    other = await table.deal("gargoyle", REST)
    await table.restart()
    assert await table.state() == other
    table.channel = broken
    assert "damaged" in words(await table.send("next"))
    assert "Only this game's" in words(await table.send("start", deck="zombie", heroes=1, by=table.join("Sam")))
    assert (await table.do("undo"))["library"] == 59
    assert (await table.do("damage", amount=4))["library"] == 55


async def test_a_new_game_can_replace_one_that_is_past_saving(table, disk):
    await table.deal("gargoyle", REST)
    disk.execute("UPDATE games SET body = 'junk'")
    await table.restart()
    assert (await table.send("undo")).ephemeral
    await table.press("Start over", on=(await table.send("start", deck="zombie", heroes=4)).response)
    assert (await table.state())["library"] == 100


async def test_a_game_goes_on_when_a_later_version_writes_its_cards_differently(table, monkeypatch):
    await table.deal("gargoyle", REST)
    monkeypatch.setattr(saves, "dump_cards", lambda game, dump=saves.dump_cards: dump(game) + b" ")
    after = await table.do("damage", amount=1)
    await table.restart()
    assert await table.state() == after


async def test_history_and_memory_are_bounded(table, disk, monkeypatch):
    monkeypatch.setattr(store, "UNDO_STEPS", 3)
    monkeypatch.setattr(store, "CACHED_TABLES", 1)
    await table.deal("gargoyle", REST)
    first = table.channel
    for _ in range(6):
        await table.accept("damage", amount=1)
    assert disk.execute("SELECT COUNT(*) FROM snapshots").fetchone() == (4,)
    await table.deal("gargoyle", REST)
    assert list(table.env.bot.store._tables) == [table.channel.id]
    await table.restart()
    assert not table.env.bot.store._tables
    table.channel = first
    assert (await table.do("undo", steps=3))["library"] == 57
    await table.refuse("undo")
    assert not table.env.bot._connection._view_store._views


async def test_finished_games_go_in_time_and_unfinished_ones_never(table, disk):
    paused = await table.deal("gargoyle", REST)
    kept = table.channel
    await table.do("end", how="pause")
    await table.deal("classic", "9 Bad Moon")
    await table.do("end", how="concede")
    await table.env.advance_time(32 * 86_400)
    assert "no game" in words(await table.send("undo"))
    assert "1 lost" in words(await table.accept("show", what="record"))
    assert disk.execute("SELECT COUNT(*) FROM cards").fetchone() == (1,)
    table.channel = kept
    assert (await table.state())["library"] == paused["library"]


async def test_a_newer_database_is_refused_untouched(tmp_path):
    path = tmp_path / "horde.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    with pytest.raises(NewerDatabase):
        await Database(path).open()
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


async def test_a_migration_runs_once_and_whole_or_not_at_all(tmp_path, monkeypatch):
    async def columns(*more):
        monkeypatch.setattr(database, "MIGRATIONS", (*released, *more))
        db = Database(tmp_path / "horde.db")
        await db.open()
        rows = await db.rows("SELECT name FROM pragma_table_info('defaults')")
        await db.close()
        return len(rows)

    released, add = database.MIGRATIONS, "ALTER TABLE defaults ADD COLUMN extra"
    before = await columns()
    with pytest.raises(sqlite3.OperationalError):
        await columns((add, "NOT SQL"))
    assert [await columns(), await columns((add,)), await columns((add,))] == [before, before + 1, before + 1]
