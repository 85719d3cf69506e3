"""The Discord side of Horde. Importing this package loads nothing heavy, so that the command line starts fast."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.host.client import HordeBot
    from bot.settings import Settings


def create_bot(settings: Settings | None = None) -> HordeBot:
    """Builds the client without starting it. The settings default to the environment's, and need no token."""
    from bot.host.client import HordeBot
    from bot.settings import Settings

    return HordeBot(settings or Settings())
