"""Answers questions about a game: which objects, how many, how large, which players. It moves and changes no card."""
