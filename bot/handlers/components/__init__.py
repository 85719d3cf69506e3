"""The handlers of a game's buttons, menus and forms, which Discord calls components. Importing registers them."""

from bot.handlers.components import attack, blocks, board_menus, casting, more, turn, which

__all__ = ["attack", "blocks", "board_menus", "casting", "more", "turn", "which"]
