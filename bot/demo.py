"""The real bot on a simulated Discord, shown in the browser."""

import asyncio
import logging
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot import create_bot
from bot.running import fresh_catalogue, until_stopped
from bot.settings import Settings

FRIENDS = ("Ann", "Ben", "Cleo")
WELCOME = (
    "We're all in the voice channel. Type `/horde start`, pick it from the list, choose the deck `gargoyle` and "
    "send it. You can play our seats too, and `/horde help` explains the rest."
)


class DemoSettings(Settings):
    """Shares the host's card catalogue, but keeps games and decks in a scratch folder."""

    scratch: Path

    @property
    def database(self) -> Path:
        return self.scratch / "horde.db"


def demo(settings: Settings, port: int | None, browser: bool) -> None:
    logging.basicConfig(level=logging.ERROR)
    with TemporaryDirectory(prefix="horde-demo-") as scratch:
        until_stopped(_show(settings, Path(scratch), port, browser))


async def _show(settings: Settings, scratch: Path, port: int | None, browser: bool) -> None:
    # The simulator waits for all of the bot's work after each click, so the download runs beside the bot.
    client = create_bot(DemoSettings(scratch=scratch, offline=True, shard_count=1, shard_ids=None))
    async with fresh_catalogue(settings), simcord.run(client, check_errors=False, settle_timeout=120) as env:
        you = env.create_user("Sam")
        server = env.create_guild("Game night", owner=you)
        channel, call = server.create_text_channel("horde"), server.create_voice_channel("Table")
        players = [server.add_member(user) for user in (you, *map(env.create_user, FRIENDS))]
        for player in players:
            await player.join_voice(call)
        await players[1].send(channel, WELCOME)
        async with env.preview(channel, viewers=players, layout="channel", port=port) as preview:
            print(f"The demo is at {preview.url}\nCtrl+C ends it. Its games are not kept.", flush=True)
            if browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            await preview.wait_closed()
