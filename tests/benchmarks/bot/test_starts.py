"""How long the bot and each verb take, from a cold process."""

import sqlite3
from contextlib import closing
from time import perf_counter

from tests.benchmarks.bot.figures import Times
from tests.bot.wire.player import Player
from tests.bot.wire.process import horde, running

STORED = 10_000


async def store_games(discord, folder):
    """One game of ten steps, copied to other channels."""
    ann = Player(discord)
    async with running(discord, folder):
        await ann.do("start", deck="gargoyle", heroes=4, setup=0)
        for _ in range(9):
            await ann.do("next")
    with closing(sqlite3.connect(folder / "data" / "horde.db")) as db, db:
        for table, moved in (("games", {"id", "guild", "channel"}), ("snapshots", {"game"})):
            columns = [row[1] + " + n" * (row[1] in moved) for row in db.execute(f"PRAGMA table_info({table})")]
            db.execute(
                f"WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n + 1 < {STORED}) "
                f"INSERT INTO {table} SELECT {', '.join(columns)} FROM copies, {table}"
            )


async def test_start_up_and_verbs(discord, folder, shared):
    await store_games(discord, folder)
    times = Times()
    for run in range(5):
        began = perf_counter()
        async with running(discord, folder) as process:
            times["run: connected"].append(perf_counter() - began)
            await Player(discord, STORED - 1 - run).do("next")
            times["run: a stored game's first action answered"].append(perf_counter() - began)
            began = perf_counter()
            process.terminate()
            await process.wait()
            times["run: stopped by SIGTERM"].append(perf_counter() - began)
    for run in range(3):
        verbs = {
            "--help": [],
            "cards update --from": [shared / "cards" / "oracle-cards.jsonl.gz"],
            "deck check": [shared / "decklists" / "phyrexian-against-the-horde.txt"],
            "deck simulate gargoyle": [],
            "backup": [f"copy-{run}.db"],
            "restore": [f"copy-{run}.db"],
            "forget --yes": [str(Player(discord, run).server)],
        }
        for verb, more in verbs.items():
            began = perf_counter()
            horde(folder, *verb.split(), *more).check_returncode()
            times[verb].append(perf_counter() - began)
    times.report(f"With {STORED:,} stored games", total=False)
