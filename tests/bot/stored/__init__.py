"""Databases as released versions wrote them, each with what its players last saw.

`python -m tests.bot.stored NAME` adds one, written by the present code. `make_scenes` adds a fuller one, with
a script of what that code went on to do. Never remake one of a released version.
"""

from pathlib import Path

FOLDER = Path(__file__).parent
DECK = "house"
