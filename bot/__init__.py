"""The Discord side. Importing this stays light, so that the command line starts fast."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.host.client import HordeBot
    from bot.settings import Settings


def create_bot(settings: Settings | None = None) -> HordeBot:
    """The unstarted client, configured from the environment. It needs no token."""
    from bot.host.client import HordeBot
    from bot.settings import Settings

    return HordeBot(settings or Settings())
