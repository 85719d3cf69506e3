"""The `/horde` command."""

from discord import app_commands


def horde_group() -> app_commands.Group:
    return app_commands.Group(name="horde", description="Play Horde Magic", guild_only=True)
