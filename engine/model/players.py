"""Who the players are. The heroes are numbered by their seats, from 1."""

from typing import NewType

Player = NewType("Player", int)

HORDE = Player(0)
TEAM = Player(-1)  # the heroes together, or any one of them when it does not matter which
FIRST_HERO = Player(1)
