"""Kills the real bot at random moments under play. For a long run: KILLS=200 pytest -s tests/bot/test_crashes.py

A bot that nobody kills first plays each script, to give the game after every action. After a kill, a table must be
exactly at its last answered action, or at the one that it had sent but not heard back about.
"""

import asyncio
import os
import shutil
import sqlite3
from contextlib import closing
from random import Random

from tests.bot.wire.player import Player
from tests.bot.wire.process import launched, running

KILLS = int(os.environ.get("KILLS", "4"))
DECKS = ("gargoyle", "vampire", "zombie")
MOVES = 8 * [("next", {})] + [
    ("damage", {"amount": 3}),
    ("life", {"change": "+7"}),
    ("block", {"blocks": "a by 3/3"}),
    ("destroy", {"which": "all tokens"}),
    ("walker", {"name": "Jace", "loyalty": 4}),
    ("undo", {}),
]


async def rehearse(player, deck, dice):
    """A script: each accepted command, with the game after it."""
    start = ("start", {"deck": deck, "heroes": 4, "setup": 1, "seed": dice.randrange(1000)})
    script = []
    for command, options in [start, *dice.choices(MOVES, k=25 + min(KILLS, 75))]:
        if not (await player.send(command, **options)).private:
            script.append((command, options, await player.state()))
    return script


class Table:
    """Plays its script again and again, each time in a new channel."""

    def __init__(self, discord, number, script):
        self.script, self.player = script, Player(discord, number)
        self.done = self.answered = self.saved_unanswered = 0

    async def play(self):
        while True:
            if self.done == len(self.script):
                self.player.channel += 1000
                self.done = 0
            command, options, _ = self.script[self.done]
            await self.player.do(command, **options)
            self.done += 1
            self.answered += 1

    async def check(self):
        found = await self.player.state()
        games = [None, *(game for _, _, game in self.script)]
        if found != games[self.done]:
            assert found == games[self.done + 1], f"neither before nor after {self.script[self.done][:2]}"
            self.done += 1
            self.saved_unanswered += 1


def check_database(folder):
    """On a copy, so that recovering from the crash is left to the bot."""
    for file in (folder / "data").glob("horde.db*"):
        shutil.copy(file, folder)
    with closing(sqlite3.connect(folder / "horde.db")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []


async def test_no_kill_loses_halves_or_doubles_an_action(discord, tmp_path):
    dice = Random(6)
    async with running(discord, tmp_path):
        scripts = [await rehearse(Player(discord, 100 + n), deck, dice) for n, deck in enumerate(DECKS)]
    tables = [Table(discord, number, script) for number, script in enumerate(scripts)]
    for kill in range(KILLS):
        if kill % 10 == 9:  # Besides, once in a while as it starts.
            async with launched(discord, tmp_path):
                await asyncio.sleep(dice.uniform(0.2, 1))
        async with running(discord, tmp_path) as process:
            for table in tables:
                await table.check()
            playing = [asyncio.create_task(table.play()) for table in tables]
            await asyncio.sleep(0 if kill else 2)  # Even a busy machine answers something before the first kill.
            await asyncio.sleep(dice.uniform(0.05, 0.8))
            process.kill()
            await process.wait()
            await asyncio.sleep(0.02)  # An answer that was already on its way counts as given.
        for task in playing:
            task.cancel()
        for outcome in await asyncio.gather(*playing, return_exceptions=True):
            assert isinstance(outcome, asyncio.CancelledError | ConnectionError), outcome
        check_database(tmp_path)
    async with running(discord, tmp_path):
        for table in tables:
            await table.check()
    assert "ERROR" not in (tmp_path / "log").read_text()
    answered, unanswered = sum(t.answered for t in tables), sum(t.saved_unanswered for t in tables)
    print(f"\n{KILLS} kills: {answered} answered actions, all kept; {unanswered} more saved whole but not answered")
    assert answered
