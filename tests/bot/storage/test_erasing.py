"""A forgotten server leaves no byte in any file of the data folder, nor in a later backup."""

import asyncio
import lzma
import random
import sqlite3
from contextlib import closing

import pytest

from bot.storage import database, erasing
from bot.storage.database import Database
from tests.bot.harness import Table, words
from tests.bot.stored import FOLDER
from tests.bot.wire.player import Player
from tests.bot.wire.process import check_log, horde, running

REST = "60 Zombie Token"


def found(folder, *secrets):
    """Those of `secrets` that are in any file under `folder`."""
    files = [path.read_bytes() for path in folder.rglob("*") if path.is_file()]
    return [secret for secret in secrets if any(secret.encode() in file for file in files)]


async def forget(table):
    return await table.press("Delete it all", on=(await table.send("config", forget=True)).response)


@pytest.fixture
async def filled(tmp_path):
    """A database in which the rows of six servers have shared pages, and have moved and been deleted."""
    db, dice = Database(tmp_path / "horde.db"), random.Random(1)
    await db.open()
    rows = [
        (server, dice.randrange(60), f"<secret {server}>" * dice.choice([2, 9, 30, 900]))
        for server in dice.choices(range(6), k=3000)
    ]
    await db.transaction(lambda each: each.executemany("INSERT OR REPLACE INTO recent_cards VALUES (?, ?, ?)", rows))
    yield db
    await db.close()


async def test_names_notes_lost_games_and_decks_are_erased(table):
    secrets = ("Quillon", "Zebulon", "behind the sofa", "My pet deck", "Howling Mine")
    folder, other = table.env.bot.settings.data_dir, Table(table.env, "Bystander")
    kept = await other.deal("gargoyle", REST)
    await table.accept("deck mine", file=("list.txt", b"1 Howling Mine"), name="My pet deck")
    await table.deal("gargoyle", REST, players="Quillon, Zebulon")
    await table.do("cast", card="Howling Mine")
    await table.accept("end", how="pause", note="behind the sofa", by=table.join("Mo", manage_channels=True))
    await table.press("Start over", on=(await table.send("start", deck="zombie", heroes=1)).response)
    assert await table.env.bot.store.kept(table.channel.id)
    assert found(folder, *secrets) == list(secrets)
    assert "has been deleted" in words(await forget(table))
    assert found(folder, *secrets, "Bystander") == ["Bystander"]
    assert await other.state() == kept
    await other.do("damage", amount=1)


async def test_the_host_erases_a_server_beside_the_running_bot(discord, tmp_path):
    async def verb(*arguments):
        result = await asyncio.to_thread(horde, tmp_path, *arguments)
        assert result.returncode == 0, result.stderr

    gone, stays = Player(discord, 1), Player(discord, 2)
    async with running(discord, tmp_path):
        await gone.do("start", deck="vampire", players="Quillon, Zebulon")
        await stays.do("start", deck="vampire", players="Bystander, Ben")
        await verb("backup", "earlier.db")
        await gone.do("end", how="pause", note="behind the sofa")
    await verb("restore", "earlier.db")  # The bot was killed, so the note is in the replaced database's log.
    (replaced,) = (tmp_path / "data").glob("replaced-*")
    assert found(replaced, "behind the sofa")
    async with running(discord, tmp_path):
        old = await gone.do("end", how="pause", note="under the stairs")
        await verb("forget", str(gone.server), "earlier.db", "--yes")
        await verb("backup", "later.db")
        assert not found(tmp_path, "Quillon", "Zebulon", "behind the sofa", "under the stairs", str(gone.id))
        replies = [await gone.send(command) for command in ("show", "export", "next", "undo")]
        replies.append(await gone.tap(old, old.body["components"][0]["components"][0]))
        assert all("There is no game" in str(reply.body) for reply in replies)
        await stays.do("next")
        await gone.do("start", deck="zombie", heroes=1)
    for copy in (replaced / "horde.db", tmp_path / "earlier.db", tmp_path / "later.db"):
        with closing(sqlite3.connect(copy)) as db:
            assert db.execute("SELECT guild FROM games").fetchall() == [(stays.server,)]
    check_log(tmp_path)


async def test_an_action_under_way_does_not_bring_the_game_back(table, monkeypatch):
    await table.deal("gargoyle", REST, players="Quillon, Zebulon")
    bot, append = table.env.bot, table.env.bot.store.append

    async def too_late(*tables):
        await bot.database.forget(table.guild.id)
        await append(*tables)

    monkeypatch.setattr(bot.store, "append", too_late)
    assert "just been deleted" in words(await table.send("damage", amount=1))
    assert "no game" in words(await table.send("show"))
    assert not found(bot.settings.data_dir, "Quillon")


async def test_rows_that_moved_between_pages_are_erased_too(filled, tmp_path):
    secrets = [f"<secret {server}>" for server in range(6)]
    for server in range(3):
        await filled.forget(server)
        assert found(tmp_path, *secrets) == secrets[server + 1 :]


async def test_servers_that_ask_together_share_one_rewrite(filled, tmp_path, monkeypatch):
    rewrites = []
    monkeypatch.setattr(erasing, "rewrite", lambda path, real=erasing.rewrite: rewrites.append(real(path)))
    await asyncio.gather(*map(filled.forget, [0, 1, 2, 3, 4, 5] * 9))
    assert (len(rewrites), found(tmp_path, "secret")) == (1, [])


async def test_a_reader_that_holds_the_log_is_reported_and_a_second_try_finishes(filled, tmp_path, monkeypatch):
    monkeypatch.setattr(erasing, "WAIT_SECONDS", 0.1)
    monkeypatch.setattr(database, "REST", 0)
    with closing(sqlite3.connect(filled.path)) as reader:
        reader.executescript("BEGIN; SELECT count(*) FROM recent_cards")
        with pytest.raises(erasing.NotErased, match="another program"):
            await filled.forget(0)
    await filled.forget(0)
    assert not found(tmp_path, "<secret 0>")


@pytest.mark.parametrize("part", ["replaced-1/horde.db", "replaced-1/horde.db-wal", ".copying-1/horde.db"])
async def test_a_damaged_copy_is_kept_and_owned_up_to(table, caplog, part):
    await table.deal("gargoyle", REST)
    copy = table.env.bot.settings.data_dir / part
    copy.parent.mkdir()
    copy.write_bytes(b"Ann, and no database" * 99)
    assert "may still hold" in words(await forget(table))
    assert "no game" in words(await table.send("show"))
    assert str(copy.parent) in caplog.text
    assert copy.read_bytes() == b"Ann, and no database" * 99


def test_a_copy_of_an_old_version_is_erased_and_keeps_its_version(tmp_path):
    copy = tmp_path / "old.db"
    copy.write_bytes(lzma.decompress(min(FOLDER.glob("*.db.xz")).read_bytes()))
    with closing(sqlite3.connect(copy)) as db:
        servers = [server for (server,) in db.execute("SELECT guild FROM games UNION SELECT guild FROM offers")]
        assert found(tmp_path, "Ann")
        assert erasing.erase_copies([copy], servers) == {}
        assert (db.execute("PRAGMA user_version").fetchone(), found(tmp_path, "Ann")) == ((1,), [])


async def test_what_an_earlier_version_deleted_is_in_no_backup_and_goes_with_the_upgrade(tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "horde.db", isolation_level=None)) as db:
        db.executescript(";".join([*database.MIGRATIONS[0], "PRAGMA user_version = 1", "PRAGMA secure_delete = FAST"]))
        db.execute("INSERT INTO recent_cards VALUES (1, 1, ?)", ("Quillon " * 5000,))
        db.execute("DELETE FROM recent_cards")
    assert found(tmp_path, "Quillon")
    assert horde(tmp_path, "backup", "out/copy.db").returncode == 0
    assert not found(tmp_path / "out", "Quillon")
    upgraded = Database(tmp_path / "data" / "horde.db")
    await upgraded.open()
    left = found(tmp_path, "Quillon")
    await upgraded.close()
    assert not left
