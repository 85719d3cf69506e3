"""What the host is told when something is missing or wrong."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from typer.testing import CliRunner

from bot.host.cli import app
from bot.storage.database import MIGRATIONS
from tests.bot.wire.process import ROOT


@pytest.fixture
def horde(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for key in [key for key in os.environ if key.startswith(("HORDE_", "DISCORD_"))]:
        monkeypatch.delenv(key)
    monkeypatch.setenv("HORDE_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("HORDE_OFFLINE", "1")
    return lambda *arguments, **env: CliRunner().invoke(app, arguments, env=env, catch_exceptions=False)


@pytest.fixture
def database(tmp_path):
    with closing(sqlite3.connect(tmp_path / "horde.db")) as db:
        db.executescript(";".join(MIGRATIONS[0]))
    return tmp_path / "horde.db"


@pytest.mark.parametrize("token", [None, "", "  "])
def test_without_a_token_it_explains_the_set_up(horde, token):
    result = horde("run", DISCORD_TOKEN=token)
    assert result.exit_code == 1
    assert all(words in result.stderr for words in ("DISCORD_TOKEN", "Reset Token", "horde demo"))


def test_a_wrong_setting_is_named(horde):
    result = horde("backup", HORDE_SHARD_COUNT="many")
    assert result.exit_code == 1 and "HORDE_SHARD_COUNT" in result.stderr


def test_a_settings_file_in_another_encoding_is_named(horde, tmp_path):
    (tmp_path / ".env").write_text("HORDE_KEEP_DAYS=5", encoding="utf-16")
    assert "UTF-8" in horde("backup").stderr


def test_the_demo_says_how_to_install_its_extra(horde, monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    result = horde("demo")
    assert result.exit_code == 1 and '".[demo]"' in result.stderr


def test_a_backup_needs_a_database(horde):
    result = horde("backup")
    assert result.exit_code == 1 and "HORDE_DATA_DIR" in result.stderr


def test_a_backup_overwrites_nothing(horde, database):
    before = database.read_bytes()
    assert "already exists" in horde("backup", str(database)).stderr
    assert database.read_bytes() == before


def test_a_backup_into_a_folder_is_one_dated_file(horde, database, tmp_path):
    (tmp_path / "backups").mkdir()
    assert horde("backup", "backups").exit_code == 0
    (file,) = (tmp_path / "backups").iterdir()
    assert file.match("horde-2*.db")


@pytest.mark.parametrize("spoil", [lambda good: b"", lambda good: b"a shopping list", lambda good: good[:9000]])
def test_a_bad_backup_replaces_nothing(horde, database, tmp_path, spoil):
    before = database.read_bytes()
    (tmp_path / "bad.db").write_bytes(spoil(before))
    result = horde("restore", "bad.db")
    assert result.exit_code == 1 and "Nothing was changed" in result.stderr
    assert database.read_bytes() == before


def test_the_command_line_loads_nothing_heavy_until_a_verb_needs_it():
    code = (
        "import sys, bot.host.cli; print({'discord', 'aiohttp', 'PIL', 'pydantic', 'engine.game'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip() == "set()"
