"""The bot's one voice connection in a server: joining, playing a line, getting back in after a drop, and leaving."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from typing import Any

import discord
from discord.opus import OPUS_SILENCE

from bot.interaction.delivery import LOST
from bot.voice.pipe import Sound

log = logging.getLogger(__name__)

JOIN_SECONDS = 10
LEAVE_SECONDS = 2
MEND_SECONDS = 2  # that discord.py has to follow a call to another voice server
LOOK_SECONDS = 0.02  # discord.py has no event for a connection that drops or comes back


class NoCall(Exception):
    """The bot could not get into the call, or stay in it."""


class Connection(discord.VoiceClient):
    """discord.py's voice client, which here can tell being sent away from being dropped."""

    sent_away = False

    async def on_voice_state_update(self, data: Any) -> None:
        self.sent_away |= data["channel_id"] is None and self.is_connected()
        await super().on_voice_state_update(data)
        await self._wake_handshake()

    async def on_voice_server_update(self, data: Any) -> None:
        await super().on_voice_server_update(data)
        await self._wake_handshake()

    async def _wake_handshake(self) -> None:
        """discord.py's handshake sleeps through an update that follows another closely. Setting its state wakes it."""
        await asyncio.sleep(LOOK_SECONDS)
        self._connection.state = self._connection.state

    async def connect(self, **options: Any) -> None:
        await super().connect(**options)
        if watcher := self._connection._runner:  # It raises when the connection drops, and nothing awaits it.
            watcher.add_done_callback(self._log_drop)

    async def disconnect(self, *, force: bool = False) -> None:
        if watcher := self._connection._runner:  # If it is trying to resume, giving up would end the next connection.
            watcher.cancel()
        with suppress(TimeoutError):
            async with asyncio.timeout(LEAVE_SECONDS):
                await super().disconnect(force=force)

    def _log_drop(self, watcher: asyncio.Task[None]) -> None:
        if not watcher.cancelled() and (error := watcher.exception()):
            log.warning("The call in channel %s was dropped: %r", self.channel.id, error)

    @property
    def is_live(self) -> bool:
        return self.is_connected() and not self.ws.ws.closed

    @property
    def is_over(self) -> bool:
        return self.guild.voice_client is not self


class Playing(discord.AudioSource):
    """A line's packets, to which more are added while discord.py's thread plays them."""

    def __init__(self, holds: Callable[[], bool]) -> None:
        self.packets = deque[bytes]()
        self.is_whole = self.is_done = False
        self.was_heard = False  # The connection still held after the last packet.
        self._holds = holds

    def is_opus(self) -> bool:
        return True

    def cleanup(self) -> None:
        self.is_done = True  # The silence that must end a line has been sent too.

    def read(self) -> bytes:
        was_whole = self.is_whole
        if self.packets:
            return self.packets.popleft()
        self.was_heard = was_whole and self._holds()
        return b"" if was_whole else OPUS_SILENCE


class Call:
    """Joining and leaving take turns, and run to their end even if the line that wanted them is cut short."""

    def __init__(self, client: discord.Client, server: int) -> None:
        self._client, self._server = client, server
        self._connection: Connection | None = None
        self._door = asyncio.Lock()

    async def play(self, channel: discord.VoiceChannel, line: Callable[[], AsyncGenerator[Sound]]) -> None:
        """Plays a line in `channel`. If the connection breaks meanwhile, it plays it once more from the start."""
        for _ in range(2):
            async with aclosing(line()) as sounds:
                joining = asyncio.shield(self._join(channel))
                first = await anext(sounds, Sound())
                if not (joined := await joining):
                    raise NoCall("it could not be joined")
                if await _play(joined, first, sounds):
                    return
            await _until(lambda: joined.is_live or joined.is_over, MEND_SECONDS)
            if joined.sent_away:
                return
        raise NoCall("it dropped twice in one line")

    async def leave(self) -> None:
        async def in_turn() -> None:
            async with self._door:
                await self._hang_up()

        await asyncio.shield(in_turn())

    async def _join(self, channel: discord.VoiceChannel) -> Connection | None:
        async with self._door:
            if (old := self._connection) and old.is_live and old.channel == channel:
                return old
            await self._hang_up()
            try:
                # discord.py's own reconnecting can come back undeafened, or after the bot has left.
                self._connection = await channel.connect(
                    cls=Connection, timeout=JOIN_SECONDS, reconnect=False, self_deaf=True
                )
            except (discord.DiscordException, *LOST) as error:
                log.warning("The call in channel %s could not be joined: %r", channel.id, error)
            return self._connection

    async def _hang_up(self) -> None:
        """Leaves, and waits until Discord has said so, since that news would end the next connection."""
        connection, self._connection = self._connection, None
        server = self._client.get_guild(self._server)
        with suppress(discord.DiscordException, *LOST):
            if connection and not connection.is_over:
                await connection.disconnect(force=True)
            elif server and server.me.voice:  # after a drop, or as a killed process left it
                await server.change_voice_state(channel=None)
                await _until(lambda: not server.me.voice, LEAVE_SECONDS)


async def _play(connection: Connection, first: Sound, rest: AsyncGenerator[Sound]) -> bool:
    """Starts with the first sentence, while the rest are made. Returns whether the connection held to the end."""
    socket = connection.ws

    def holds() -> bool:
        return connection.is_live and connection.ws is socket

    if not holds():
        return False
    playing = Playing(holds)
    playing.packets.extend(first.packets)
    connection.play(playing)
    try:
        async for sound in rest:
            playing.packets.extend(sound.packets)
        playing.is_whole = True
        await _until(lambda: playing.is_done or not holds(), None)
        return playing.was_heard
    finally:
        connection.stop()


async def _until(condition: Callable[[], bool], patience: float | None) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(patience):
            while not condition():  # noqa: ASYNC110
                await asyncio.sleep(LOOK_SECONDS)
