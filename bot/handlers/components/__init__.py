"""The handlers of a game's buttons, menus and forms, which Discord calls components. Importing registers them."""

from bot.handlers.components import blocks, board_menus, casting, more, turn

__all__ = ["blocks", "board_menus", "casting", "more", "turn"]
