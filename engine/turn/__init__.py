"""The order of play: the steps of a turn, combat, and running the game on to its next stop."""
