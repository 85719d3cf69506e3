"""The bot's process in a call: discord.py's own voice client, a stand-in voice server, and a voice that hums."""

import asyncio
import os
import re
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from discord import Permissions

from tests.bot.wire.player import Player
from tests.bot.wire.process import ROOT, check_log, running
from tests.bot.wire.server import APPLICATION
from tests.bot.wire.tones import CONFIG, VOICE, WITH_EXTRA, give_voice, tune, tune_in
from tests.bot.wire.voice import VoiceServer

CARDS = b"2 Zombie Token\n1 Delirium Skeins\n1 Bad Moon\n30 Walking Corpse"
FIRST = "Your turn, number 1 of 1."
REVEAL = "The Horde casts 2 Zombies and Delirium Skeins."
ATTACK = "This is for Ann. Discard three cards. 2 attackers, 4 damage."


@pytest.fixture
def ann(discord):
    return Player(discord)


@pytest.fixture
async def calls(discord, ann):
    async with VoiceServer(discord, ann) as server:
        yield server


@pytest.fixture
def bot(discord, calls, tmp_path):
    @asynccontextmanager
    async def start(word_seconds=0.04, **settings):
        if word_seconds:
            give_voice(tmp_path / "data" / "voices", word_seconds)
        async with running(discord, tmp_path, **WITH_EXTRA | settings) as process:
            await calls.invite()
            await calls.player.do("deck import", name="mine", rules="classic", file=CARDS)
            yield process
        check_log(tmp_path)

    return start


def start(player, **options):
    return player.do("start", **{"deck": "mine", "heroes": 1, "setup": 1, "shuffle": False, "narrate": True} | options)


async def hear(calls, action, text):
    calls.forget()
    reply = await action
    assert not reply.body.get("tts")
    assert tune_in(await calls.line()) == tune(text), reply.body["embeds"]


async def heard_up_to(calls, text):
    """All that is heard on the newest connection, once that ends with the whole of `text`."""
    async with asyncio.timeout(30):
        while (heard := tune_in(await calls.line()))[-len(tune(text)) :] != tune(text):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    return heard


async def falls_back(discord, action, why=None):
    """The stop goes by text-to-speech, and the table is told `why`."""
    discord.spoken.clear()
    await action
    await discord.until(lambda: discord.spoken and (not why or any(why in text for text in notices(discord))))


def notices(discord):
    return [text for text in discord.follow_ups if text and "🔇" in text]


async def test_a_game_is_heard_from_its_start_to_its_end(bot, ann, calls, discord, tmp_path):
    async with bot() as process:
        await start(ann, narrate=False)
        await ann.do("end", how="concede")
        assert not calls.joins

        await hear(calls, start(ann), FIRST)
        await hear(calls, ann.do("next"), REVEAL)
        await hear(calls, ann.do("next"), ATTACK)
        await hear(calls, ann.do("end", how="pause"), "The game is paused.")
        await calls.until(lambda: not calls.room)

        left = (await ann.state())["library"]
        await hear(calls, ann.do("next"), f"You lose 4 life. Your turn, at 16 life. The Horde has {left} cards left.")
        await hear(calls, ann.do("end", how="concede"), "The Horde wins. The heroes conceded.")
        await calls.until(lambda: not calls.room)
        assert [join["self_deaf"] for join in calls.joins] == [True, True]
        assert not discord.spoken and not notices(discord)

        asked = Permissions(int(re.search(r"permissions=(\d+)", (tmp_path / "log").read_text())[1]))
        assert asked.connect and asked.speak
        if sys.platform == "linux":
            assert "libopus" not in await asyncio.to_thread(Path(f"/proc/{process.pid}/maps").read_text)
            await hear(calls, start(ann), FIRST)
            process.terminate()
            assert await process.wait() == 0
            await calls.until(lambda: not calls.room)


async def test_a_line_that_a_drop_breaks_is_said_again(bot, ann, calls, discord):
    async with bot(0.15):
        await hear(calls, start(ann), FIRST)
        for trouble in ("reset", "session ended", "server changed", "server crashed"):
            calls.forget()
            before = len(calls.streams)
            await ann.do("show")
            await calls.until(lambda: calls.packets)
            await calls.trouble(trouble)
            await calls.until(lambda before=before: len(calls.streams) > before)
            await heard_up_to(calls, FIRST)

        await calls.trouble("reset")  # between lines
        await calls.until(lambda: not calls.room)
        await discord.hang_up("drop")
        await discord.connected.wait()
        await hear(calls, ann.do("next"), REVEAL)

        calls.forget()
        joins = len(calls.joins)
        await ann.do("show")
        await calls.until(lambda: calls.packets)
        await calls.trouble("sent away")
        await ann.do("life", change="+1")
        await asyncio.sleep(0.3)
        assert len(calls.joins) == joins
        await hear(calls, ann.do("show"), REVEAL)
        assert all(join["self_deaf"] for join in calls.joins) and not discord.spoken


async def test_a_newer_stop_or_an_undo_cuts_a_line_short(bot, ann, calls):
    async def cut(action, old, new):
        await calls.until(lambda: calls.packets)
        await action
        assert len(await heard_up_to(calls, new)) < len(tune(old) + tune(new))

    async with bot(0.2):
        await hear(calls, start(ann), FIRST)
        calls.forget()
        await ann.do("next")
        await cut(ann.do("next"), REVEAL, ATTACK)
        calls.forget()
        await ann.do("show")
        await cut(ann.do("undo"), ATTACK, REVEAL)


async def test_it_is_only_in_a_call_with_a_hero(bot, ann, calls, discord):
    async with bot():
        await calls.move(ann.id + 1, calls.rooms[0])
        await calls.move(ann.id, None)
        await falls_back(discord, start(ann))
        assert not calls.joins

        await calls.move(ann.id, calls.rooms[0])
        await hear(calls, ann.do("show"), FIRST)
        await calls.move(ann.id, calls.rooms[1])
        await calls.until(lambda: not calls.room)
        await hear(calls, ann.do("show"), FIRST)
        assert calls.room == calls.rooms[1]
        await ann.do("config", setting="narrate", value="off")
        await calls.until(lambda: not calls.room)
        assert not notices(discord)


async def test_each_obstacle_is_told_once_and_the_game_goes_on(bot, ann, calls, discord):
    async with bot(JOIN_SECONDS="3", RETRY_SECONDS="0"):
        await calls.invite(Permissions(view_channel=True, connect=True))
        await falls_back(discord, start(ann), "Connect and Speak")
        await falls_back(discord, ann.do("next"))
        await calls.invite(user_limit=1)
        await falls_back(discord, ann.do("undo"), "it is full")
        assert not calls.joins

        await calls.invite()
        calls.answers = False
        await falls_back(discord, ann.do("show"), "the connection to it failed")
        calls.answers = True
        await hear(calls, ann.do("show"), FIRST)

        await calls.move(APPLICATION, calls.room, self_deaf=True, mute=True)
        await falls_back(discord, ann.do("show"), "muted")
        await calls.move(APPLICATION, calls.room, self_deaf=True)
        await hear(calls, ann.do("show"), FIRST)

        elsewhere = Player(discord)
        elsewhere.channel += 1
        await falls_back(discord, start(elsewhere), "another game")
        await falls_back(discord, elsewhere.do("next"))
        await ann.do("end", how="concede")
        await calls.until(lambda: not calls.room)
        await hear(calls, elsewhere.do("show"), REVEAL)
        assert len(notices(discord)) == 5


async def test_a_voice_is_fetched_on_first_use_and_outlives_a_crash(bot, ann, calls, discord, tmp_path):
    asked = []

    async def send_file(request):
        asked.append(request.path)
        return web.Response(text=CONFIG if request.path.endswith(".json") else "0.04")

    hub = web.Application()
    hub.router.add_get("/{path:.*}", send_file)
    waits = {"RETRY_SECONDS": "0", "IDLE_SECONDS": "0"}
    async with TestServer(hub) as server, bot(None, HUB=str(server.make_url("/hub")), HORDE_OFFLINE="0", **waits):
        assert not asked
        await falls_back(discord, start(ann), "still being downloaded")
        await calls.until((tmp_path / "data" / "voices" / f"{VOICE}.onnx").exists)
        await hear(calls, ann.do("show"), FIRST)
        await calls.until(lambda: not calls.room)  # It has been idle.

        await ann.do("end", how="concede")
        await start(ann, players="Crash")
        await ann.do("next")
        await falls_back(discord, ann.do("next"), "my voice is not working")
        await hear(calls, ann.do("undo"), REVEAL)
    assert asked == [f"/hub/en/en_US/ljspeech/medium/{VOICE}.onnx{ending}" for ending in (".json", "")]
    assert f"Fetching {VOICE}.onnx: 100%" in (tmp_path / "log").read_text()


async def test_without_the_extra_it_says_so_once(bot, ann, calls, discord, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import sys; sys.modules.update(dict.fromkeys(['piper', 'onnxruntime', 'av', 'nacl', 'davey']))"
    )
    async with bot(PYTHONPATH=os.pathsep.join([str(tmp_path), str(ROOT)])):
        await falls_back(discord, start(ann), "has not installed")
        await falls_back(discord, ann.do("next"))
        await ann.do("life", change="+1")
    asked = Permissions(int(re.search(r"permissions=(\d+)", (tmp_path / "log").read_text())[1]))
    assert len(notices(discord)) == 1 and not (calls.joins or asked.connect or asked.speak)
