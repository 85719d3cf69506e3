"""What buttons, menus and forms do. Importing this registers their handlers."""

from bot.taps import blocks, board, more, turn

__all__ = ["blocks", "board", "more", "turn"]
