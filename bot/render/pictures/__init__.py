"""The pictures that the bot draws: the board and charts."""
