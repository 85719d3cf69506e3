"""Stages `scenes.py` on the real bot, keeps its database, and records what the bot goes on to do with it.

python -m tests.bot.stored.make_scenes NAME ORACLE_CARDS_FILE
"""

import asyncio
import json
import lzma
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import tomli_w

from tests.bot.stored import DECK, FOLDER
from tests.bot.stored.replay import Table, opened, text_of
from tests.bot.stored.scenes import SCENES
from tests.bot.wire.player import controls
from tests.bot.wire.process import ROOT, horde, running
from tests.bot.wire.server import Discord

FEWEST_NEXTS, MOST_NEXTS = 2, 12
# No card is known to fail, so the process that stages the scenes starts with this. The recording one does not.
FAULT = """
from engine.model.abilities import Scry
from engine.resolution.effects import HANDLERS

scry = HANDLERS[Scry]
HANDLERS[Scry] = lambda play, *rest: 1 / 0 if play.source == "Gremlin" else scry(play, *rest)
"""


async def stage(table, scene):
    if scene.cards:
        cards = "\n".join([*map(str.strip, scene.cards.split(";")), "24 Zombie Token"])
        deck = {"rules": "gargoyle", "lords": [], "list": cards} | scene.deck
        reply = await table.move("deck import", {"name": DECK, "file": tomli_w.dumps(deck).encode()})
        assert not reply.private, text_of(reply)
    usual = {"deck": DECK, "heroes": 2, "setup": 1, "size": 100, "life": 200, "seed": 1, "shuffle": False}
    start = {key: value for key, value in (usual | scene.start).items() if value is not None}
    for verb, options in (("start", start), *scene.moves):
        if verb != "until":
            reply = await table.move(verb, options)
            assert not reply.private or reply is table.message, f"{verb} {options}: {text_of(reply)}"
            continue
        for _ in range(30):
            if (await table.player.state())["phase"] == options["phase"]:
                break
            await table.move("next", {})
        else:
            raise AssertionError(f"no {options['phase']} stop came")


def is_busy(game):
    """Whether an ability or an action is part-way through."""
    return bool(game["question"] or any("trigger" in entry for entry in game["stack"]))


async def record(table, scene):
    """Plays on, comes back, and undoes to the start. Work that waits at an earlier step is played on from there too."""
    script = []
    guest = any("guest" in options for _, options in scene.then or ())  # Two people's `next` at once would count once.

    async def do(verb, **options):
        reply = await table.move(verb, options)
        game = await table.player.state()
        script.append({"verb": verb, "options": options, "private": bool(reply and reply.private), "game": game})
        return game

    async def play_on(game, least):
        steps = 0
        while game["phase"] != "over" and (steps < least or (is_busy(game) and steps < MOST_NEXTS)):
            game, steps = await do("next", anyway=True, guest=guest), steps + 1
            assert not script[-1]["private"], "next was refused"
        return steps

    game = stored = await table.player.state()
    first = next(controls(table.message.body))
    usual = [("pick", {"option": 0}) if "options" in first else ("tap", {"label": first["label"]})]
    steps = 0
    for verb, options in usual if scene.then is None else scene.then:
        before, game = game, await do(verb, **options)
        assert not script[-1]["private"] or table.message.private, f"{verb} {options} was refused"
        steps += game != before
    steps += await play_on(game, FEWEST_NEXTS)
    if scene.undo:
        game = await do("undo", steps=steps) if steps else game
        assert game == stored, "the script did not lead back to the stored game"
        while (game := await do("undo")) and not script[-1]["private"]:
            if is_busy(game):
                await do("undo", steps=await play_on(game, 1))
    return script


async def make(name, cards, staging, recording):
    horde(staging, "cards", "update", "--from", cards).check_returncode()
    (staging / "sitecustomize.py").write_text(FAULT)
    tables, packed = [], FOLDER / f"{name}.db.xz"
    async with Discord() as discord:
        async with running(discord, staging, PYTHONPATH=f"{ROOT}{os.pathsep}{staging}"):
            for number, scene in enumerate(SCENES):
                print("Staging", scene.name)
                await stage(table := Table(discord, number), scene)
                game, components = await table.player.state(), table.message.body["components"]
                tables.append({"scene": scene.name, "game": game, "components": components})
        horde(staging, "backup", "copy.db").check_returncode()
        packed.write_bytes(lzma.compress((staging / "copy.db").read_bytes()))
        async with opened(discord, recording, packed):
            for number, (scene, kept) in enumerate(zip(SCENES, tables, strict=True)):
                print("Recording", scene.name)
                kept["script"] = await record(Table(discord, number, kept["components"]), scene)
    (FOLDER / f"{name}.json.xz").write_bytes(lzma.compress(json.dumps(tables).encode()))


if __name__ == "__main__":
    with TemporaryDirectory() as one, TemporaryDirectory() as other:
        asyncio.run(make(sys.argv[1], Path(sys.argv[2]).resolve(), Path(one), Path(other)))
