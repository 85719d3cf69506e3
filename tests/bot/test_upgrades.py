"""Every stored database must open whole, and play on, in this version."""

import json
import lzma
from contextlib import suppress

import pytest

from tests.bot.stored import DECK, FOLDER
from tests.bot.stored.replay import Table, opened, text_of
from tests.bot.wire.player import Player, controls
from tests.bot.wire.process import horde, running
from tests.bot.wire.server import Reply

VERSIONS = sorted(path.stem for path in FOLDER.glob("*.jsonl"))
STAGED = sorted(path.name.removesuffix(".json.xz") for path in FOLDER.glob("*.json.xz"))
# Counts that were still owed are all asked before any of their triggers resolves. The scene ends as it did.
STILL_ASKING = {("orders, and what is owed", 2), ("orders, and what is owed", 3)}
# What differs because a card is read better than it was.
NEWLY_ASKING = {  # the moves that are played, before one at which a card now asks something new
    "waiting: questions": 2,  # Its hero may now decline to draw.
    "stepping through cast triggers and an intervening if": 2,  # Delver of Secrets was left by hand.
    "text by hand in a loyalty ability": 2,  # So was Tevesh Szat.
    "what lingers": 1,  # Day and night ask about the heroes' spells between two of their turns too.
}
READ_ANEW = {
    "the Horde takes the heroes' creatures": {"battlefield"},  # One taken later has an owner, and so its own tile.
    "what lingers": {"battlefield", "notices"},  # Night fell after a turn in which the heroes had cast spells.
    "waiting: players": {"notices"},  # The crown was credited to the card that first gave it.
    "night, and copies": {"notices", "stack"},  # Delver of Secrets was left by hand.
    "laws, and text by hand": {"battlefield", "incoming", "life"},  # The Horde's Crawlspace held back its own attacker.
}
PLAYED_ANEW = {"waiting: players": {"battlefield"}}  # only after a move: Pestermite spent a roll on untapping in vain


def within(old, new):
    """Whether `new` says all that `old` did. An export may gain keys, and no longer gives a block's rolls away."""
    if isinstance(old, dict):
        rolled = [key for key in old if "dies" in old and new[key] is None]
        return all(within(value, new[key]) for key, value in old.items() if key not in rolled)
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


def changes(old, new, excused):
    """The parts of an export that no longer say what they did, each with both values."""
    if old is None or new is None:
        return {} if old == new else {"game": (old, new)}
    found = {}
    for key, value in old.items():
        with suppress(KeyError, TypeError):
            if key in excused or within(value, new[key]):
                continue
        found[key] = (value, new.get(key))
    return found


def outcome(game):
    """What a move must still lead to. The words may differ, and the bot may come to know more of the heroes' cards."""
    if game is None:
        return None
    kept = {key: value for key, value in game.items() if key not in ("log", "todo") and (value or key != "hero_cards")}
    return kept | {"question": game["question"] and {"default": game["question"]["default"]}}


def asks_the_same(game, other):
    return bool(game and other and game["question"] and game["question"] == other["question"])


async def first_difference(table, kept):
    """Plays the stored moves. A repeated question is now asked once, so the moves that answered it again are left out.

    The scene ends when those are past, since its undos would then count other steps.
    """
    excused = READ_ANEW.get(kept["scene"], ())
    if found := changes(kept["game"], await table.player.state(), excused):
        return f"as stored: {found}"
    excused = {*excused, *PLAYED_ANEW.get(kept["scene"], ())}
    before, ahead = kept["game"], False
    for number, step in enumerate(kept["script"][: NEWLY_ASKING.get(kept["scene"])], 1):
        where = f"move {number}, {step['verb']} {step['options']}"
        reply = None if ahead else await table.move(step["verb"], step["options"])
        if reply and reply.private != step["private"]:
            return f"{where}: {text_of(reply)}"
        game, repeated, before = await table.player.state(), asks_the_same(before, step["game"]), step["game"]
        expected = {"phase": "question"} if (kept["scene"], number) in STILL_ASKING else outcome(step["game"])
        found = changes(expected, game, excused)
        if found and not repeated:
            return f"{where}: {found}"
        if ahead and not found:
            return None
        ahead = bool(found)
    return "it ends on a repeated question" if ahead else None


@pytest.mark.parametrize("version", STAGED)
async def test_stored_scenes_play_on_and_undo_as_they_did(discord, tmp_path, version):
    tables = json.loads(lzma.decompress((FOLDER / f"{version}.json.xz").read_bytes()))
    differences = []
    async with opened(discord, tmp_path, FOLDER / f"{version}.db.xz"):
        for number, kept in enumerate(tables):
            if found := await first_difference(Table(discord, number, kept["components"]), kept):
                differences.append(f"{kept['scene']}: {found}")
        assert not differences, "\n\n".join(differences)
