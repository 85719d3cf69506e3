"""Plays games to every kind of stop on the real bot, and keeps its database."""

import asyncio
import json
import lzma
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bot.stored import DECK, FOLDER
from tests.bot.wire.player import Player
from tests.bot.wire.process import horde, running
from tests.bot.wire.server import Discord

LIST = b"20 Zombie Token\n3 Death Baron\n2 Army of the Damned\n"
STOPS = (
    ("gargoyle", "heroes"),
    ("gargoyle", "reveal"),
    ("gargoyle", "question"),
    ("gargoyle", "attack"),
    ("vampire", "attack"),
    ("zombie", "over"),
    (DECK, "reveal"),
)


async def play_to(player, deck, phase):
    """Returns the last reply of a game that is past its first turn and at `phase`, with something of everything."""
    for seed in range(100):
        await player.do("start", deck=deck, heroes=3, setup=1, seed=seed, life=30 if phase == "over" else 300)
        await player.do("cast", card="Ghostly Prison")
        await player.do("walker", name="Jace", loyalty=40)
        await player.do("damage", amount=3, source="spell")
        while True:
            reply, game = await player.do("next"), await player.state()
            if game["phase"] == phase == "attack" and game["turn"] > 2:
                attacker = next(tile["name"] for tile in game["battlefield"] if tile["attacking"])
                return await player.do("block", blocks=f"1 {attacker} by 2/2 + 1/4 deathtouch")
            if game["phase"] == phase and game["turn"] > 2:
                return reply
            if game["phase"] == "over":
                break
    raise SystemExit(f"No game of {deck} reached {phase}.")


async def make(name, folder):
    tables = []
    async with Discord() as discord, running(discord, folder):
        for number, (deck, phase) in enumerate(STOPS):
            player = Player(discord, number)
            if deck == DECK:
                await player.send("deck import", name=DECK, file=LIST, rules="classic")
            reply = await play_to(player, deck, phase)
            tables.append({"deck": deck, "game": await player.state(), "components": reply.body["components"]})
    horde(folder, "backup", "copy.db").check_returncode()
    (FOLDER / f"{name}.db.xz").write_bytes(lzma.compress((folder / "copy.db").read_bytes()))
    (FOLDER / f"{name}.jsonl").write_text("".join(json.dumps(table) + "\n" for table in tables))


with TemporaryDirectory() as scratch:
    asyncio.run(make(sys.argv[1], Path(scratch)))
