"""Opens what format 1 stored. The store calls this when it reads an old row, and leaves the row itself as it is.

It works on plain JSON, and is the only code that knows the old names. When the present format changes, bring this up to
date with it: `tests/bot/test_upgrades.py` opens databases that format 1 really wrote.
"""

from bot.storage.format1.actions import choices
from bot.storage.format1.games import game, log_entry

__all__ = ["choices", "game", "log_entry"]
