"""The `/horde` slash command. It has 25 subcommands, which is the most that Discord allows."""

from typing import Any

from discord import app_commands

from bot.handlers.commands import game, heroes, horde, manage
from bot.handlers.commands.deck import deck_group


def horde_group() -> app_commands.Group:
    group = app_commands.Group(
        name="horde",
        description="Play Horde Magic",
        guild_only=True,
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),  # A new application may also be added to a user.
    )
    callbacks: list[Any] = [*game.COMMANDS, *horde.COMMANDS, *heroes.COMMANDS, *manage.COMMANDS]
    for callback in callbacks:
        group.command(name=callback.__name__.rstrip("_"))(callback)
    group.add_command(deck_group())
    return group
