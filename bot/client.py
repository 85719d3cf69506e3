"""The Discord client, and the things that live as long as it does."""

import asyncio

import discord
from discord import app_commands

from bot.boundary import Floodgate
from bot.commands import horde_group
from bot.database import Database
from bot.settings import Settings


class HordeBot(discord.AutoShardedClient):
    def __init__(self, settings: Settings) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, voice_states=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]
        )
        self.settings = settings
        self.database = Database(settings.database)
        self.floodgate = Floodgate()
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(horde_group())

    async def setup_hook(self) -> None:
        await self.database.open()
        self._keeper = asyncio.create_task(self._keep())
        await self.tree.sync()

    async def _keep(self) -> None:
        try:
            await asyncio.sleep(86400)
        finally:
            await self.database.close()
