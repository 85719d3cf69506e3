"""What buttons, menus and forms do. Importing this registers their handlers."""

from bot.handlers.components import blocks, board_menus, more, turn

__all__ = ["blocks", "board_menus", "more", "turn"]
