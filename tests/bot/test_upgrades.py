"""Every stored database must open whole, and play on, in this version."""

import json
import lzma

import pytest

from tests.bot.stored import DECK, FOLDER
from tests.bot.wire.player import Player, controls
from tests.bot.wire.process import horde, running
from tests.bot.wire.server import Reply

VERSIONS = sorted(path.stem for path in FOLDER.glob("*.jsonl"))


def within(old, new):
    """Whether `new` says all that `old` did. An export may gain keys."""
    if isinstance(old, dict):
        return all(within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


@pytest.mark.parametrize("version", VERSIONS)
async def test_stored_games_and_decks_play_on(discord, tmp_path, version):
    tables = [json.loads(line) for line in (FOLDER / f"{version}.jsonl").read_text().splitlines()]
    assert {table["game"]["phase"] for table in tables} == {"heroes", "reveal", "question", "attack", "over"}
    (tmp_path / "old.db").write_bytes(lzma.decompress((FOLDER / f"{version}.db.xz").read_bytes()))
    assert horde(tmp_path, "restore", "old.db").returncode == 0
    async with running(discord, tmp_path, HORDE_KEEP_DAYS="100000"):
        for number, table in enumerate(tables):
            player, old = Player(discord, number), table["game"]
            game = await player.state()
            assert [key for key in old if not within(old[key], game[key])] == []
            if old["phase"] != "over":
                message = Reply({"components": table["components"]}, {}, 0)
                assert not (await player.tap(message, next(controls(message.body)))).private  # its main button
                assert await player.state() != game
                await player.do("undo")
                assert await player.state() == game
            await player.do("undo", steps=3)
            await player.do("next")
            if table["deck"] == DECK:
                player.channel += 1000
                await player.do("start", deck=DECK, heroes=4)
                assert (await player.state())["library"] == 25
    assert "ERROR" not in (tmp_path / "log").read_text()
