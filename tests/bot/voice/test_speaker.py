"""The speech process, `horde say` and fetching a voice. The voice is a stand-in that hums."""

import asyncio
import os
import wave

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.settings import Settings
from bot.voice import NoVoice, models, speaker
from bot.voice.lines import LONGEST
from tests.bot.wire.process import horde
from tests.bot.wire.tones import CONFIG, VOICE, WITH_EXTRA, give_voice, tune, tune_in


@pytest.fixture
def settings(tmp_path):
    return Settings(_env_file=None, data_dir=tmp_path, offline=False, voice=VOICE, voice_dir=None)


@pytest.fixture
async def slow_speaker(settings, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", WITH_EXTRA["PYTHONPATH"])
    give_voice(tmp_path / "voices", word_seconds=0.4)
    made = speaker.Speaker(settings.model_copy(update={"offline": True}))
    yield made
    await made.aclose()


async def test_a_slow_voice_stops_between_sentences_and_points_to_the_screen(slow_speaker):
    sentence = "Ann, put two counters on each of them."
    sounds = [sound async for sound in slow_speaker.line([sentence] * 5, opus=False)]
    assert sum(sound.seconds for sound in sounds) <= LONGEST
    heard = tune_in(b"".join(packet for sound in sounds for packet in sound.packets))
    assert heard == tune(f"{sentence} {sentence} {speaker.THE_REST}")


async def test_a_sentence_that_is_cut_short_is_not_taken_for_the_next(slow_speaker):
    await slow_speaker.start()
    old = asyncio.create_task(slow_speaker.sound("The old line.", opus=False))
    await asyncio.sleep(0.001)
    old.cancel()
    assert tune_in(b"".join((await slow_speaker.sound("New.", opus=False)).packets)) == tune("New.")


async def test_a_process_that_does_not_answer_is_replaced(slow_speaker, monkeypatch):
    await slow_speaker.start()
    with monkeypatch.context() as patch, pytest.raises(NoVoice, match="no answer"):
        patch.setattr(speaker, "SENTENCE_SECONDS", 0)
        await slow_speaker.sound("A line of many words.", opus=True)
    assert (await slow_speaker.sound("New.", opus=True)).packets


def test_say_writes_a_wav_file_with_a_voice_from_a_folder(tmp_path):
    give_voice(tmp_path / "mine")
    done = horde(tmp_path, "say", "-2/-2 to Zombies.", "out.wav", HORDE_VOICE_DIR="mine", **WITH_EXTRA)
    assert done.returncode == 0, done.stderr
    with wave.open(str(tmp_path / "out.wav")) as file:
        assert tune_in(file.readframes(file.getnframes()), file.getframerate()) == tune("minus 2 minus 2 to Zombies.")


@pytest.mark.parametrize(
    ("text", "file", "folder", "why"),
    [
        ("a" * 301, "out.wav", "good", "can have 300 characters"),
        ("💀", "out.wav", "good", "nothing in that text"),
        ("Hello", "horde.db", "good", "must end in .wav"),
        ("Hello", "out.wav", "empty", "HORDE_OFFLINE forbids"),
        ("Hello", "out.wav", "damaged", "not a Piper voice"),
    ],
    ids=lambda value: value[:12].encode("ascii", "replace").decode(),
)
def test_say_names_what_is_wrong(tmp_path, text, file, folder, why):
    give_voice(tmp_path / "good")
    give_voice(tmp_path / "damaged", word_seconds="<html>")
    done = horde(tmp_path, "say", text, file, HORDE_VOICE_DIR=folder, **WITH_EXTRA)
    assert (done.returncode, (tmp_path / file).exists()) == (1, False)
    assert why in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize(("fault", "why"), [("missing", "no such voice"), ("cut", "could not be"), ("huge", "larger")])
async def test_a_failed_download_leaves_nothing(settings, tmp_path, monkeypatch, fault, why):
    async def send_file(request):
        if request.path.endswith(".json"):
            return web.Response(text=CONFIG)
        if fault == "cut":
            await (response := web.StreamResponse(headers={"Content-Length": "100"})).prepare(request)
            await response.write(b"half")
            request.transport.close()
            return response
        return web.Response(status=404) if fault == "missing" else web.Response(body=bytes(2000))

    hub = web.Application()
    hub.router.add_get("/{path:.*}", send_file)
    async with TestServer(hub) as server:
        monkeypatch.setattr(models, "HUB", str(server.make_url("/hub")))
        monkeypatch.setattr(models, "MAX_DOWNLOAD", 1000)
        with pytest.raises(NoVoice, match=why):
            await models.fetch(settings, lambda *_: None)
    assert not os.listdir(tmp_path / "voices")
